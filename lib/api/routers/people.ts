export const peopleRouter = {};
