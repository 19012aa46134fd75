#include "formats/dzx.hpp"

#include <set>

#include <pugixml.hpp>

#include "formats/limits.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// Way points may be unsorted or repeated, and lie at any depth.
struct MarkCollector final : pugi::xml_tree_walker {
  std::set<int> traces;

  bool for_each(pugi::xml_node& node) override {
    if (std::string_view(node.name()) == "WayPt" && node.child("mark"))
      traces.insert(node.child("scan").text().as_int(-1));
    return true;
  }
};

}  // namespace

void read_dzx_marks(Recording& recording, const FileReader& files, const FileRef& sidecar) {
  const auto warn = [&](std::string_view problem) {
    recording.warnings.push_back(sidecar_warning(sidecar, text("{} Its marks were not used.", problem)));
  };
  auto bytes = files.read_all(sidecar, limits::xml_file_bytes);
  if (!bytes) return warn(bytes.error().cause);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer_inplace(bytes->data(), bytes->size());
  if (!parsed) return warn(text("it is not whole XML ({}).", lower_case(parsed.description())));

  MarkCollector marks;
  document.traverse(marks);
  const int traces = recording.channels.front().info().traces;
  const std::vector<int> on_line(marks.traces.lower_bound(0), marks.traces.lower_bound(traces));
  if (on_line.size() < marks.traces.size()) {
    recording.warnings.push_back(
        sidecar_warning(sidecar, text("{} of its marks lie outside the line.", marks.traces.size() - on_line.size())));
  }
  if (on_line.empty()) return;
  for (Channel& channel : recording.channels) channel.edit_info().marks = on_line;
}

}  // namespace rootecho::formats
