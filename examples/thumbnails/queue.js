// What the worker and the program that adds jobs share.
export const QUEUE = 'thumbnails';
export const connection = { url: process.env.REDIS_URL ?? 'redis://127.0.0.1:6379' };
