// The package is CommonJS. Naming its exports here lets tools/shared-libraries.js build it as an ES module.
export { DOMParser, type Document, type Element } from '@xmldom/xmldom';
