export const PORTING = [];
