export const PROJECTIONS = ['azimuthal', 'albers', 'usa', 'equal-earth', 'mercator'] as const;
/** A map projection that is built in. */
export type ProjectionName = (typeof PROJECTIONS)[number];
