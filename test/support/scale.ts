/** The long tests run at a tenth of their size, unless `npm run test:long` asks for all of it. */
export const scaled = (size) => (process.env.FULL_SIZE ? size : Math.ceil(size / 10));
