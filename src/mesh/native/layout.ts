export { FACET_BYTES as FACET } from '../weld-facets.js';
