export { weldFacets as sharedCorners } from '../../mesh/weld-facets.js';
