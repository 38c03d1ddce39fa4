// The part of hdrify that is used. The build ships this module once; see tools/shared-libraries.js.
export { convertFloat32ToLinearColorSpace, readExr } from 'hdrify';
