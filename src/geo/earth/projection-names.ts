/** The names are in a file of their own so that the command can list them without loading d3-geo. */
export const PROJECTIONS = ['azimuthal', 'albers', 'usa', 'equal-earth', 'mercator'] as const;
/** A map projection that is built in. */
export type ProjectionName = (typeof PROJECTIONS)[number];
