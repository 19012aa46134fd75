#include "report/stamp.hpp"

#include <algorithm>
#include <array>

#include "radargram/text.hpp"
#include "report/csv.hpp"
#include "report/map_files.hpp"
#include "report/markup.hpp"

namespace rootecho::report {
namespace {

void insert_before_last(Bytes& file, std::string_view end, std::string_view words) {
  file.insert_range(std::ranges::find_end(file, end).begin(), words);
}

std::string markup_of(const pugi::xml_document& fragment) {
  return text_of(fragment, pugi::format_raw | pugi::format_no_declaration) + "\n";
}

std::string svg_metadata(const Provenance& provenance) {
  pugi::xml_document fragment;
  add_element(fragment, "metadata", provenance.one_line);
  return markup_of(fragment);
}

std::string html_details(const Provenance& provenance) {
  pugi::xml_document fragment;
  const pugi::xml_node details = add_element(fragment, "details");
  add_element(details, "summary", "Provenance " + provenance.id);
  add_element(details, "p", provenance.summary);
  set(add_element(details, "pre", provenance.indented), "style", "white-space: pre-wrap; overflow-wrap: anywhere");
  return markup_of(fragment);
}

std::string dxf_comments(std::string_view words) {
  constexpr std::size_t longest_value = 250;
  std::string comments;
  for (std::size_t first = 0; first < words.size(); first += longest_value) {
    comments += text("999\n{}\n", words.substr(first, longest_value));
  }
  return comments;
}

/// The summary stands in the first row only, so that a long table does not grow by it.
Bytes with_columns(const Bytes& table, const Provenance& provenance) {
  const auto row_end = [](std::string_view id, std::string_view summary) {
    return "," + CsvWriter({std::string(id), std::string(summary)}).content();
  };
  const std::array ends{row_end(id_column, summary_column), row_end(provenance.id, provenance.summary),
                        row_end(provenance.id, "")};
  Bytes wider;
  std::size_t rows = 0;
  bool quoted = false;
  for (const std::uint8_t letter : table) {
    quoted = quoted != (letter == '"');
    if (letter == '\n' && !quoted) {
      wider.append_range(ends[std::min(rows++, ends.size() - 1)]);
    } else {
      wider.push_back(letter);
    }
  }
  return wider;
}

}  // namespace

void stamp(OutputFile& file, const Provenance& provenance) {
  const std::string format = extension_of(file.name);
  Bytes& bytes = file.bytes;
  if (format == "csv") {
    bytes = with_columns(bytes, provenance);
  } else if (format == "txt") {
    bytes.append_range(text("\nProvenance {}: {}\n", provenance.id, provenance.summary));
  } else if (format == "svg") {
    insert_before_last(bytes, "</svg>", svg_metadata(provenance));
  } else if (format == "html") {
    insert_before_last(bytes, "</body>", html_details(provenance));
  } else if (format == "geojson") {
    insert_before_last(bytes, "}", ",\"provenance\":" + provenance.one_line);
  } else if (format == "dxf") {
    bytes.insert_range(bytes.begin(), dxf_comments(provenance.one_line));
  } else if (format == "png") {
    add_png_chunk(bytes, "tEXt", std::string("Provenance") + '\0' + provenance.one_line);
  }
}

}  // namespace rootecho::report
