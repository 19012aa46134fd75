#include "report/provenance.hpp"

#include <algorithm>
#include <set>

#include "project/json.hpp"
#include "project/names.hpp"

namespace rootecho::report {
namespace {

struct HashedFile {
  std::string path;
  std::optional<std::string> sha256;
};

std::vector<HashedFile> models() {
  // The build gives "name=hash" with commas between.
  std::vector<HashedFile> files;
  for (const std::string_view entry : split(ROOTECHO_MODELS, ',')) {
    const std::vector<std::string_view> halves = split(entry, '=');
    if (halves.size() == 2) files.push_back({std::string(halves[0]), std::string(halves[1])});
  }
  return files;
}

HashedFile hashed(const FileRef& file, std::span<const FileDigest> digests) {
  const auto digest = std::ranges::find(digests, file.key, &FileDigest::key);
  return {file.path, digest == digests.end() ? std::nullopt : std::optional(digest->sha256)};
}

/// The keys of files mean nothing outside one browser or disk, so hashes take their place.
Json line_record(const Line& line, std::span<const FileDigest> digests) {
  std::vector files{hashed(line.files.main, digests)};
  for (const FileRef& sidecar : line.files.sidecars) files.push_back(hashed(sidecar, digests));
  Json record = as_json(line);
  record["files"] = as_json(files);
  return record;
}

std::string counted(std::size_t count, std::string_view noun) {
  return text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string span_of(const std::vector<double>& values, int decimals) {
  const auto [least, most] = std::ranges::minmax(values);
  const std::string from = text("{:.{}f}", least, decimals), to = text("{:.{}f}", most, decimals);
  return from == to ? from : text("{} to {}", from, to);
}

std::string listed(const std::set<std::string>& items) {
  std::string words;
  for (const std::string& item : items) words += (words.empty() ? "" : ", ") + item;
  return words;
}

std::string_view origin_of(VelocitySource source) {
  switch (source) {
    case VelocitySource::user:
      return "a given permittivity";
    case VelocitySource::digs:
      return "dug depths";
    case VelocitySource::waveforms:
      return "waveform fits";
    case VelocitySource::hyperbolas:
      return "hyperbola fits";
    case VelocitySource::focusing:
      return "migration focusing";
    default:
      return "file headers";
  }
}

std::string about_lines(std::span<const TreeMap> maps) {
  std::vector<double> frequencies, velocities, radii;
  std::set<std::string> origins;
  std::size_t lines = 0;
  double scanned_m = 0;
  for (const TreeMap& map : maps) {
    for (const MapLine& line : map.lines) {
      if (line.left_out) continue;
      ++lines;
      scanned_m += line.length_m;
      if (line.frequency_mhz) frequencies.push_back(*line.frequency_mhz);
      if (line.ring_radius_m) radii.push_back(*line.ring_radius_m);
      if (!line.velocity_m_per_ns) continue;
      velocities.push_back(*line.velocity_m_per_ns);
      origins.emplace(origin_of(line.velocity_source));
    }
  }
  std::string words = text("Ground-penetrating radar was recorded along {} ({:.0f} m) at {}", counted(lines, "line"),
                           scanned_m, counted(maps.size(), "tree"));
  if (!radii.empty()) words += text(", on {} of {} m radius", counted(radii.size(), "ring"), span_of(radii, 2));
  if (!frequencies.empty()) words += text(", with a centre frequency of {} MHz", span_of(frequencies, 0));
  words += ". ";
  if (velocities.empty()) return words;
  return words + text("Velocity was {} m/ns, from {}. ", span_of(velocities, 3), listed(origins));
}

std::string about_processing(const Project& project) {
  std::set<std::string> recipes;
  std::size_t edits = 0;
  for (const Line& line : project.lines) {
    if (line.placements.empty()) continue;
    recipes.insert(text("'{}'", line_ref(project, line).recipe));
    edits += line.edits.size();
  }
  for (const Tree& tree : project.site.trees) edits += tree.link_edits.size() + tree.class_edits.size();
  const Detection& detection = project.detection;
  return text(
      "The data were analysed in RootEcho {} with the {} {} and the detection method '{}', at {}{}. {} Targets on "
      "neighbouring lines were linked into paths{}, and those on services or reinforcement were not counted. ",
      ROOTECHO_VERSION, recipes.size() == 1 ? "recipe" : "recipes", listed(recipes), public_name(detection.method),
      detection.min_confidence ? text("a confidence of {:g} or more", *detection.min_confidence)
                               : text("its default threshold for a {}", public_name(detection.sought)),
      detection.refine ? ", and were refined by fitting each target's waveform" : "",
      edits == 0 ? "No target or link was edited." : text("The operator made {}.", counted(edits, "edit")),
      project.site.register_lines ? " after the lines were registered to each other" : "");
}

std::string about_biomass(const Biomass& biomass) {
  if (!biomass.applied) return "Biomass was not estimated.";
  const Calibration& fit = biomass.calibrations[*biomass.applied];
  return text(
      "Dry biomass (kg/m²) was calibrated on {} as {:.4g} + {:.4g} times the sum of {} for a metre of line, with a "
      "leave-one-out RMS error of {:.3g} kg/m² (cross-validated R² {:.2f}).",
      counted(fit.points.size(), "weighing"), fit.intercept_kg_per_m2, fit.slope, label_of(fit.index),
      fit.error_kg_per_m2, fit.skill);
}

}  // namespace

std::string program_identity() { return ROOTECHO_VERSION " " ROOTECHO_MODELS; }

std::string provenance(const Project& project, std::span<const FileDigest> digests) {
  Json lines = Json::array(), trees = Json::array();
  for (const Line& line : project.lines) {
    if (!line.placements.empty()) lines.push_back(line_record(line, digests));
  }
  for (Tree tree : project.site.trees) {
    tree.backdrop.reset();
    trees.push_back(as_json(tree));
  }
  Json record;
  record["rootecho_version"] = ROOTECHO_VERSION;
  record["models"] = as_json(models());
  record["recipe"] = project.recipe;
  record["settings"] = as_json(project.settings);
  record["detection"] = as_json(project.detection);
  record["register_lines"] = project.site.register_lines;
  record["study"] = as_json(project.study);
  record["trees"] = std::move(trees);
  record["lines"] = std::move(lines);
  return json_text(record, 2) + "\n";
}

std::string methods(const Project& project, std::span<const TreeMap> maps, const StudyResults& results) {
  if (maps.empty()) return {};
  return about_lines(maps) + about_processing(project) +
         "Ranges are 90% intervals from 400 Poisson bootstrap draws of the root crossings, with depths and radii "
         "varied within their fitted ranges; they do not allow for roots that the radar cannot show, nor for stones "
         "taken for roots. " +
         about_biomass(results.biomass);
}

}  // namespace rootecho::report
