#include "ui/lab/lessons.hpp"

#include <cmath>

namespace rootecho::ui::lab {
namespace {

/// At 900 MHz, in soil of permittivity 6.
Scene one_root(double depth_m, double radius_m) {
  return {.targets = {{Substance::root, 1, depth_m, radius_m}}, .line = {2, 0.0125, 14}, .instrument = {.gain_db = 12}};
}

Lesson why_a_hyperbola() {
  return {
      "Why a hyperbola",
      "A round root draws an arch",
      "radar",
      {{.words = "An antenna does not look straight down. It hears everything in a wide cone, and notes only how long "
                 "each echo took. That record is one trace, drawn under the antenna.",
        .task = "Drag the antenna from one end of the line to the other.",
        .is_done = [](const Attempt& now) { return now.experiment.walked() > 0.75; },
        .finding = "The root is heard long before the antenna reaches it, and long after. Side by side, the traces "
                   "draw a hyperbola.",
        .scene = one_root(0.25, 0.012),
        .showing = {.antenna = true, .walked_only = true},
        .aid = Aid::ray},
       {.words = "The path to the root is the long side of a right-angled triangle. With the root d deep and x away "
                 "along the line, the echo takes t = 2 √(x² + d²) / v.",
        .task = "Stop the antenna where the echo comes soonest.",
        .is_done =
            [](const Attempt& now) { return std::abs(now.experiment.antenna_m() - now.target.position_m) < 0.05; },
        .finding =
            "That is the apex, straight above the root. It is the only point of the curve with anything under it.",
        .scene = one_root(0.25, 0.012),
        .showing = {.antenna = true},
        .aid = Aid::ray},
       {.words = "The dashed curve stays where this shallow root has put it.",
        .task = "Drag the root down into the lower half of the section.",
        .is_done = [](const Attempt& now) { return now.target.depth_m > 0.38; },
        .finding = "A deep root's apex is later and blunter. Far out, its arms tend to the same slope as before: the "
                   "soil alone sets that.",
        .scene = one_root(0.12, 0.012),
        .showing = {.movable_targets = true},
        .aid = Aid::first_curve}},
      "A hyperbola is a metre wide. Where do you dig?",
      {{"Along the whole curve", "The arms are the same object, heard from the side. Nothing lies along them."},
       {"At its apex", "The apex is where the antenna passed nearest, so the object lies straight below it.", true},
       {"Where it is brightest", "The antenna's pattern can make an arm brighter than the apex."}}};
}

Lesson velocity_and_depth() {
  Scene unknown = one_root(0.28, 0.008);
  unknown.soil.permittivity = 12;
  return {
      "Velocity and depth",
      "Radar measures time, not depth",
      "ruler",
      {{.words = "The pulse travels at v = c / √ε, where ε is the soil's permittivity: about 4 in dry sand, and 25 in "
                 "wet loam. Water decides it more than anything else.",
        .task = "Let it rain: raise the permittivity above 14.",
        .is_done = [](const Attempt& now) { return now.scene.soil.permittivity > 14; },
        .finding = "The root has not moved, yet its echo is later and its hyperbola narrower. Time alone cannot give "
                   "a depth.",
        .scene = one_root(0.25, 0.012),
        .knobs = {Knob::permittivity},
        .showing = {.depth_axis = false},
        .aid = Aid::first_curve},
       {.words = "Here neither the soil nor the depth is known. But the width of a hyperbola depends on the velocity, "
                 "so the curve can measure it.",
        .task = "Change your velocity until the dashed curve lies along the echo.",
        .is_done =
            [](const Attempt& now) {
              return std::abs(now.guessed_m_per_ns / velocity_from_permittivity(now.scene.soil.permittivity) - 1) <
                     0.06;
            },
        .finding = "The soil carries the pulse at 0.087 m/ns, and depth is v t / 2. An error of 10% in the velocity "
                   "is an error of 10% in every depth.",
        .scene = unknown,
        .showing = {.covered_soil = true, .depth_axis = false},
        .aid = Aid::guessed_curve}},
      "An apex comes at 8 ns, in soil of 0.1 m/ns. How deep is the object?",
      {{"80 cm", "That is the whole path. The pulse goes down and comes back."},
       {"20 cm", "Halve the path once only: it is 0.1 m/ns times 8 ns."},
       {"40 cm", "The pulse covers 80 cm, half of it on the way down.", true}}};
}

/// The simulator's conductivity is the same at all frequencies; in moist soil the loss grows with them.
void lose_more_at_high_frequency(Scene& scene) {
  constexpr double siemens_per_m_per_mhz = 3e-5;
  scene.soil.conductivity_s_per_m = siemens_per_m_per_mhz * scene.antenna.frequency_mhz;
}

Scene shallow_pair_and_deep_pipe(double frequency_mhz) {
  Scene scene{.targets = {{Substance::metal, 0.65, 0.14, 0.004},
                          {Substance::metal, 0.75, 0.21, 0.004},
                          {Substance::metal, 1.8, 0.8, 0.04}},
              .antenna = {frequency_mhz},
              .line = {2.5, 0.0125, 17, 320},
              .instrument = {.noise = 0.0004, .gain_db = 24}};
  scene.line.time_window_ns += time_zero_ns(scene.antenna);
  lose_more_at_high_frequency(scene);
  return scene;
}

Lesson frequency() {
  return {
      "Frequency: detail or reach",
      "No antenna has both",
      "audio-waveform",
      {{.words = "Two cables lie close together on the left. At 400 MHz a wavelength in this soil is 31 cm, and their "
                 "echoes run into one.",
        .task = "Raise the frequency above 1400 MHz.",
        .is_done = [](const Attempt& now) { return now.scene.antenna.frequency_mhz > 1400; },
        .finding = "A short pulse tells them apart. But what has become of the deep pipe?",
        .scene = shallow_pair_and_deep_pipe(400),
        .knobs = {Knob::frequency},
        .couple = lose_more_at_high_frequency},
       {.words = "Moist soil turns high frequencies into heat sooner than low ones; here the loss grows in step with "
                 "the frequency. Gain cannot help an echo that is weaker than the noise.",
        .task = "Bring the deep pipe back: go under 700 MHz.",
        .is_done = [](const Attempt& now) { return now.scene.antenna.frequency_mhz < 700; },
        .finding = "Reach is bought with detail. Choose the highest frequency that still reaches what you seek.",
        .scene = shallow_pair_and_deep_pipe(1800),
        .knobs = {Knob::frequency},
        .couple = lose_more_at_high_frequency}},
      "You want thin roots in the top 30 cm. Which antenna do you take?",
      {{"250 MHz", "It reaches far deeper than you need, and its long waves pass thin roots by."},
       {"1500 MHz", "The roots are shallow, so you can spend the reach on detail.", true},
       {"Either, with more gain", "Gain makes echoes larger, but no shorter."}}};
}

Lesson processing() {
  const Scene noisy{.soil = {.conductivity_s_per_m = 0.012},
                    .targets = {{Substance::root, 0.5, 0.14, 0.012},
                                {Substance::root, 1.1, 0.3, 0.014},
                                {Substance::root, 1.6, 0.5, 0.016}},
                    .line = {2, 0.0125, 14},
                    .instrument = {.ringing = 0.35, .noise = 0.0025}};
  const auto step = [&](std::string_view words, std::string_view finding, std::string_view before, Switch added) {
    return LessonStep{.words = words,
                      .task = "Turn the step on, and off and on again to compare.",
                      .finding = finding,
                      .scene = noisy,
                      .recipe = before,
                      .processing = added};
  };
  return {
      "What processing does",
      "From a raw line to points",
      "sliders-horizontal",
      {step("This is the line as it was recorded. The band at the top is the direct wave, which goes straight from "
            "transmitter to receiver. The record starts a little before it.",
            "The picture now starts when the pulse left, and every depth counts from there.", "none",
            {"Set time zero", "timezero"}),
       step("The direct wave and its ringing are the same in every trace, and far stronger than any root.",
            "Subtracting the typical trace leaves what changes along the line. A level layer would vanish too.",
            "timezero", {"Remove the background", "timezero,background:median"}),
       step("The speckle is noise. It has all frequencies, while echoes have only those that the antenna sent.",
            "Keeping the antenna's band takes out much of the noise, and little of the echoes.",
            "timezero,background:median", {"Band-pass filter", "timezero,background:median,bandpass"}),
       step("The pulse spreads and is absorbed on its way, so the deepest root is the faintest.",
            "Gain evens out the echoes, and raises the noise with them. Brightness no longer measures anything.",
            "timezero,background:median,bandpass", {"Apply gain", "timezero,background:median,bandpass,gain:power:1"}),
       step("Given the velocity, each echo can be moved back to where it came from.",
            "Each hyperbola gathers at its apex. With a wrong velocity it would leave a smile or a frown.",
            "timezero,background:median,bandpass,gain:power:1",
            {"Migrate", "timezero,background:median,bandpass,gain:power:1,stolt"})},
      "You are looking for a level water table. Which step could erase it?",
      {{"Background removal", "It removes whatever is the same in every trace, wanted or not.", true},
       {"Gain", "Gain changes how bright an echo is, and removes none."},
       {"Time zero", "That only moves the whole picture up."}}};
}

Lesson why_size_is_hard() {
  return {
      "Why size is hard",
      "Thick and thin look alike",
      "circle-dot",
      {{.words = "The dashed curve belongs to a root 1 cm across. Its top will stay at the same depth as it grows.",
        .task = "Make the root at least 6 cm across.",
        .is_done = [](const Attempt& now) { return now.target.radius_m >= 0.03; },
        .finding = "Six times the diameter, and the first echo has hardly left the curve. A velocity a few percent "
                   "off would move it as much.",
        .scene = one_root(0.25, 0.005),
        .knobs = {Knob::diameter},
        .aid = Aid::first_curve},
       {.words = "Part of the pulse enters the root and echoes from its far side. The delay between the two echoes is "
                 "a better clue to size.",
        .task = "Thin the root to under 2 cm, and watch the two echoes.",
        .is_done = [](const Attempt& now) { return now.target.radius_m < 0.01; },
        .finding =
            "They merge once the delay is shorter than the pulse. Of a thin root one can say only \"less than\".",
        .scene = one_root(0.25, 0.035),
        .knobs = {Knob::diameter},
        .aid = Aid::both_sides},
       {.words = "The delay is the diameter divided by the velocity inside the root, there and back. That velocity "
                 "depends on how much water the wood holds.",
        .task = "Soak the root: raise its permittivity above 35.",
        .is_done = [](const Attempt& now) { return now.target.permittivity > 35; },
        .finding = "The same root now looks thicker. This is why a diameter comes with a range, and why it pays to dig "
                   "up one root and measure it.",
        .scene = one_root(0.25, 0.025),
        .knobs = {Knob::target_permittivity},
        .aid = Aid::both_sides}},
      "One hyperbola is much wider than its neighbour. What is the least likely cause?",
      {{"Its root is deeper", "Depth widens a hyperbola a great deal."},
       {"Its root is crossed at a slant", "A slanting crossing stretches the curve along the line."},
       {"Its root is twice as thick", "Size hardly changes the shape. Think of depth, velocity and angle first.",
        true}}};
}

Lesson what_radar_misses() {
  const Scene pair{.targets = {{Substance::root, 1.45, 0.32, 0.015}, {Substance::root, 0.5, 0.2, 0.015}},
                   .line = {2, 0.0125, 14},
                   .instrument = {.noise = 0.0012, .gain_db = 10}};
  return {
      "What radar misses",
      "An empty picture proves little",
      "eye-off",
      {{.words = "An echo needs a contrast. A living root holds more water than this soil, whose permittivity is 6.",
        .task = "Dry out the root on the right: bring its permittivity to about 6.",
        .is_done = [](const Attempt& now) { return std::abs(now.target.permittivity.value_or(0) - 6) < 1.2; },
        .finding =
            "It is still there, and all but invisible. So are dead roots in dry soil, and live ones in wet soil.",
        .scene = pair,
        .knobs = {Knob::target_permittivity}},
       {.words = "A hyperbola forms because the antenna nears a root and then leaves it behind.",
        .task = "Turn the root on the right until it runs along the line, under 15°.",
        .is_done = [](const Attempt& now) { return now.target.crossing_deg < 15; },
        .finding = "Its curve flattens into a layer, and goes with the background. Survey in two directions.",
        .scene = pair,
        .knobs = {Knob::crossing}},
       {.words = "Clay and salt water conduct, and so turn the pulse into heat.",
        .task = "Make it a wet clay: raise the conductivity above 70 mS/m.",
        .is_done = [](const Attempt& now) { return now.scene.soil.conductivity_s_per_m > 0.07; },
        .finding = "The deeper root drowns first. In heavy clay, radar may see no deeper than a spade.",
        .scene = pair,
        .knobs = {Knob::conductivity}},
       {.words = "Real soil is patchy and stony, and all of that echoes too.",
        .task = "Raise the unevenness to 10% or more, and add some stones.",
        .is_done = [](const Attempt& now) { return now.scene.soil.variation >= 0.1; },
        .finding = "Clutter hides roots and imitates them. A root shows again on the next line; a stone does not.",
        .scene = pair,
        .knobs = {Knob::unevenness, Knob::stones}}},
      "A line shows no hyperbola. What can you report?",
      {{"There are no roots", "Roots that are dry, thin, deep or parallel to the line leave no hyperbola."},
       {"None was detected on this line", "And say what could have been missed: in this soil, at this frequency.",
        true},
       {"The radar is broken", "A working radar often sees nothing. Try it over something known."}}};
}

}  // namespace

const std::vector<Lesson>& lessons() {
  static const std::vector<Lesson> all{why_a_hyperbola(), velocity_and_depth(), frequency(),
                                       processing(),      why_size_is_hard(),   what_radar_misses()};
  return all;
}

}  // namespace rootecho::ui::lab
