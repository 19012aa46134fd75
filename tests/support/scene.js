/** Two roots, whose echoes the tests of the lab can place. */
export const SCENE = {
  soil: { permittivity: 9 },
  targets: [
    { position_m: 0.5, depth_m: 0.2 },
    { position_m: 1.5, depth_m: 0.35 },
  ],
  line: { length_m: 2, time_window_ns: 14 },
};
/** At 900 MHz. */
export const TIME_ZERO_NS = 1.57;
