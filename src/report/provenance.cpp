#include "report/provenance.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <boost/hash2/sha2.hpp>

#include "project/json.hpp"
#include "project/lengths.hpp"
#include "project/names.hpp"
#include "project/study_run.hpp"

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

using Digests = std::map<std::string, std::string>;

/// Hashes take the place of the files' keys, which mean nothing outside one browser or disk.
Json files_record(const FileGroup& group, const Digests& digests, std::string_view folder) {
  std::vector<FileRef> files{group.main};
  files.append_range(group.sidecars);
  std::vector<HashedFile> hashed;
  for (const FileRef& file : files) {
    hashed.push_back({file.path.substr(file.path.starts_with(folder) ? folder.size() : 0)});
    if (digests.contains(file.key)) hashed.back().sha256 = digests.at(file.key);
  }
  return as_json(hashed);
}

Json line_records(const Project& project, std::span<const FileDigest> digests) {
  Digests by_key;
  for (const auto& [key, sha256] : digests) by_key[key] = sha256;
  const std::string_view folder = common_folder(project.lines);
  Json records = Json::array();
  for (const Line& line : project.lines) {
    Json record = as_json(line);
    record["files"] = files_record(line.files, by_key, folder);
    // An id depends on what was opened before, and only the edits of a map refer to it.
    const Tree tree = tree_named(project, line.tree);
    if (tree.link_edits.empty() && tree.class_edits.empty()) record.erase("id");
    records.push_back(std::move(record));
  }
  return records;
}

/// The placed lines, and what is known of their trees.
Project placed_part(Project project) {
  std::erase_if(project.lines, [](const Line& line) { return line.placements.empty(); });
  const std::vector<std::string> names = tree_names(project);
  std::vector<Tree> trees;
  trees.reserve(names.size());
  for (const std::string& name : names) trees.emplace_back(tree_named(project, name)).backdrop.reset();
  project.site.trees = std::move(trees);
  const auto is_stranger = [&](const auto& row) {
    return std::ranges::none_of(names, [&](const std::string& name) { return names_tree(row.tree, name); });
  };
  std::erase_if(project.study.records, is_stranger);
  std::erase_if(project.study.weighings, is_stranger);
  return project;
}

std::string short_hash(const Json& json) {
  constexpr std::size_t digits = 12;
  const std::string words = json_text(json);
  boost::hash2::sha2_256 hash;
  hash.update(words.data(), words.size());
  return to_string(hash.result()).substr(0, digits);
}

std::size_t edits_of(const Project& project) {
  std::size_t edits = 0;
  for (const Line& line : project.lines) edits += line.edits.size();
  for (const Tree& tree : project.site.trees) edits += tree.link_edits.size() + tree.class_edits.size();
  return edits;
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

std::set<std::string> recipes_of(const Project& project) {
  std::set<std::string> recipes;
  for (const Line& line : project.lines) recipes.insert(text("'{}'", line_ref(project, line).recipe));
  return recipes;
}

/// As "name=value", for those that are set.
std::string settings_of(const Json& record) {
  std::set<std::string> settings;
  std::vector groups{record["settings"], record["detection"]};
  for (const Json& line : record["lines"]) groups.push_back(line["settings"]);
  for (const Json& group : groups) {
    for (const auto& [name, value] : group.items()) {
      settings.insert(text("{}={}", name, value.is_string() ? value.get<std::string>() : json_text(value)));
    }
  }
  return listed(settings);
}

std::string summary_of(const Project& project, const Json& record) {
  Json inputs = Json::array();
  for (const Json& line : record["lines"]) inputs.push_back(line["files"]);
  return text("RootEcho {}; models {}; {} with inputs {}; recipe {}; {}; {}", ROOTECHO_VERSION,
              short_hash(record["models"]), counted(project.lines.size(), "line"), short_hash(inputs),
              listed(recipes_of(project)), settings_of(record), counted(edits_of(project), "edit"));
}

std::string about_processing(const Project& project) {
  const std::set<std::string> recipes = recipes_of(project);
  const std::size_t edits = edits_of(project);
  const Detection& detection = project.detection;
  return text(
      "The data were analysed in RootEcho {} with the {} {} and the detection method '{}', at {}{}. {} Targets on "
      "neighbouring lines were linked into paths{}, and those on services or reinforcement were not counted. ",
      ROOTECHO_VERSION, recipes.size() == 1 ? "recipe" : "recipes", listed(recipes), public_name(detection.method),
      detection.min_confidence ? text("a confidence of {:g} or more", *detection.min_confidence)
                               : text("its default threshold for a {}", public_name(detection.sought)),
      detection.refine ? ", and each target was refined by fitting its waveform" : "",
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

Provenance provenance_of(const Project& project, std::span<const FileDigest> digests) {
  const Project placed = placed_part(project);
  Json record;
  record["id"] = nullptr;
  record["rootecho_version"] = ROOTECHO_VERSION;
  record["models"] = as_json(models());
  record["recipe"] = placed.recipe;
  record["settings"] = as_json(placed.settings);
  record["detection"] = as_json(placed.detection);
  record["register_lines"] = placed.site.register_lines;
  record["study"] = as_json(placed.study);
  record["trees"] = as_json(placed.site.trees);
  record["lines"] = line_records(placed, digests);
  const std::string id = ROOTECHO_VERSION "-" + short_hash(record);
  record["id"] = id;
  return {id, summary_of(placed, record), json_text(record, 2) + "\n",
          record.dump(-1, ' ', true, Json::error_handler_t::replace)};
}

std::string methods(const Project& project, std::span<const TreeMap> maps, const StudyResults& results) {
  if (maps.empty()) return {};
  return about_lines(maps) + about_processing(placed_part(project)) +
         "Each target was counted by its probability of being a root, judged from its links, its echo's strength "
         "against the tree's surest roots, its waveform fit and its confidence. Ranges are 90% intervals for what lies "
         "under the lines, from 400 draws of which targets are roots, of missed roots (6% on average), and of depths "
         "and radii within their fitted ranges; they do not allow for roots too thin or deep for the radar. " +
         about_biomass(results.biomass);
}

}  // namespace rootecho::report
