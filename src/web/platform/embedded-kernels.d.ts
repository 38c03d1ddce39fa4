/** The kernels in base 64, by file name. The build writes this module; see tools/shared-libraries.js. */
declare const files: Readonly<Record<string, string>>;
export default files;
