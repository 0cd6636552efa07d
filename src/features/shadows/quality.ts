import type { LiveScene } from '../../core/index.ts';

/** How far a picture is refined. */
export interface Quality {
  /** Of four lights each. */
  batches: number;
  /** Jittered frames that are averaged. */
  samples: number;
}

export const STILL: Quality = { batches: 32, samples: 8 };
/** A film's frames are refined too, always from the same lights. More would add less than its codec takes away. */
const FILM: Quality = { batches: 12, samples: 4 };

export const qualityOf = ({ driver }: LiveScene): Quality => (driver.isOffline && !driver.skipsEases ? FILM : STILL);
