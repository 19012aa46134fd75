#pragma once

#include <span>
#include <vector>

#include "simulate/band.hpp"
#include "simulate/cylinder.hpp"
#include "simulate/ground.hpp"

/// The fast model's responses, apart from the wavelet: received field over that of a line source, H_0(k r), with time
/// 0 at the moment of transmission. To draw or fit one target:
///
///     const Band band = Band::covering(apex_ns - 1.5 * period_ns, last_ns, 3 * frequency_mhz);
///     const BandTransform transform(band, first_row_ns, interval_ns, rows);
///     const Spectra response = cylinder_response(ground, cylinder, offsets_m, band);
///     traces = transform.traces(response.colwise() * pulse_spectrum(Wavelet::ricker, frequency_mhz, band).col(0));
///
/// For an unknown wavelet, `transform.spectra(data)` is the response times one complex number a frequency.
namespace rootecho::simulate {

/// The echo of one cylinder, where each offset is the antenna's midpoint less the cylinder's position.
///
/// The plane waves of transmitter and receiver are expanded about the cylinder's axis, as C_n cos(n a) + S_n sin(n a),
/// and by reciprocity the echo is the sum over n of e_n (-1)^n T_n (C_n C_n' + S_n S_n'), with e_0 = 1 and e_n = 2.
/// In the top stratum one bounce between the cylinder and the surface is added. That is exact, but for further
/// bounces and those off layers or other targets.
/// The cylinder is taken to lie wholly in the stratum of its top.
/// The response is even in the offset and smooth in every parameter, to about one part in a thousand.
[[nodiscard]] Spectra cylinder_response(const Ground& ground, const Cylinder& cylinder,
                                        std::span<const double> offsets_m, const Band& band);

/// The antennas' waves about one cylinder in even soil, which are most of the work of cylinder_response. From them the
/// echo of a similar cylinder follows several times faster. It is exact for another filling, and for another radius up
/// to `widest` times this one about the same axis. Another axis, velocity or offsets only change each ray's delay.
class Illumination {
 public:
  static constexpr double widest = 1.3;

  Illumination(const Ground& ground, const Cylinder& cylinder, std::span<const double> offsets_m, const Band& band);

  /// For as many offsets as it was made with.
  [[nodiscard]] Spectra response(const Ground& ground, const Cylinder& cylinder,
                                 std::span<const double> offsets_m) const;

 private:
  /// At one frequency: C_n and S_n of either antenna, one column a trace, and what they were multiplied by.
  struct Waves {
    Matrix sent_even, received_even, sent_odd, received_odd;
    std::vector<Complex> bounce;
    double scale;
  };
  Band band_;
  std::vector<Waves> waves_;
  /// To the axis and back: for each offset, and straight down.
  std::vector<double> times_ns_;
  double vertical_ns_;
};

/// The echo of the top of a stratum, as one column. Stratum 0 gives the direct wave, through air and soil.
[[nodiscard]] Spectra stratum_response(const Ground& ground, std::size_t stratum, const Band& band);

}  // namespace rootecho::simulate
