/** Tells a computer from a phone or a tablet, which has far less memory. Safari and Firefox do not say how much. */
export const hasMouse = (): boolean => matchMedia('(pointer: fine)').matches;
