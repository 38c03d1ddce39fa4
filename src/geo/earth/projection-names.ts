export const PROJECTIONS = ['azimuthal', 'albers', 'usa', 'equal-earth', 'mercator'] as const;
export type ProjectionName = (typeof PROJECTIONS)[number];
