#pragma once

#include <string_view>
#include <vector>

#include "project/line.hpp"
#include "radargram/radargram.hpp"

namespace rootecho {

/// The shape of a line after its recipe; the recipe "none" gives the raw line.
struct DescribeLine {
  static constexpr std::string_view name = "describe_line";
  struct Reply {
    int traces = 0;
    int samples = 0;
    Axes axes;
    Antenna antenna;
    /// Time zero, counted from the start of the record: the user's or else the automatic one, whatever the recipe.
    double time_zero_ns = 0;
    /// Amplitudes from centre - spread to centre + spread fill the colour map at normal contrast.
    float centre = 0;
    float spread = 1;
    /// The recipe with every chosen value written out.
    std::string steps;
    std::vector<std::string> warnings;
  };
  LineRef line;
};

/// Columns of a processed line for display: `count` of them, every `stride`-th from `first`, fewer at the line's end.
struct ReadTile {
  static constexpr std::string_view name = "read_tile";
  struct Reply {
    int columns = 0;
    int samples = 0;
    /// Column after column.
    std::vector<float> values;
  };
  LineRef line;
  int first = 0;
  int count = 0;
  int stride = 1;
};

/// The mean amplitude spectrum of a line, in decibels below its peak.
struct LineSpectrum {
  static constexpr std::string_view name = "line_spectrum";
  struct Reply {
    double step_mhz = 0;
    /// From 0 MHz on.
    std::vector<float> decibels;
  };
  LineRef line;
};

/// One part of a processed line as a file. Ask for part 0, which says how many there are, then join them in order.
struct ExportLine {
  static constexpr std::string_view name = "export_line";
  struct Reply {
    int parts = 0;
    Bytes bytes;
    std::vector<std::string> warnings;
  };
  LineRef line;
  /// dzt, sgy, npy, csv or png.
  std::string extension;
  int part = 0;
};

}  // namespace rootecho
