#include "project/lab_link.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>

#include <cereal/external/base64.hpp>

// Only their deflate and inflate.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
// On a damaged link stb's arithmetic wraps, which only spoils the text. Its use of memory is still checked.
#pragma clang attribute push(__attribute__((no_sanitize("signed-integer-overflow", "shift", "nonnull-attribute"))), \
                             apply_to = function)
#include <stb_image.h>
#pragma clang attribute pop

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "project/json.hpp"
#include "radargram/random.hpp"

namespace rootecho {
namespace {

/// More than the largest scene needs, packed or not.
constexpr std::size_t most_bytes = 100'000;

std::unexpected<Error> bad_link(std::string_view cause) {
  return failure(ErrorKind::unreadable, text("this link cannot be opened: {} Ask for it again.", cause));
}

void drop_defaults(Json& fields, const Json& defaults) {
  for (const auto& [key, usual] : defaults.items()) {
    if (fields[key] == usual) {
      fields.erase(key);
    } else if (usual.is_object()) {
      drop_defaults(fields[key], usual);
    }
  }
}

std::string short_json(const Scene& scene) {
  Json json = as_json(scene);
  for (Json& target : json["targets"]) drop_defaults(target, as_json(SceneTarget()));
  for (Json& layer : json["soil"]["layers"]) drop_defaults(layer, as_json(SoilLayer()));
  drop_defaults(json, as_json(Scene()));
  return json_text(json);
}

/// Its own inverse. A quiz is masked so that neither a decoder nor `#scene=` in its place shows the answer. That is no
/// encryption, which a page that scores without a server cannot have.
std::string masked(std::string bytes, LabLink::Kind kind) {
  if (kind != LabLink::Kind::quiz) return bytes;
  Random mask(1);
  for (char& byte : bytes) byte = static_cast<char>(byte ^ mask.integer(0, 255));
  return bytes;
}

/// Deflated, in base64 for addresses (RFC 4648, section 5).
std::string packed(const LabLink& link) {
  constexpr int effort = 32;
  std::string json = short_json(link.scene);
  int size = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> deflated(
      stbi_zlib_compress(reinterpret_cast<unsigned char*>(json.data()), static_cast<int>(json.size()), &size, effort),
      &std::free);
  const std::string bytes = masked({deflated.get(), deflated.get() + size}, link.kind);
  std::string words = cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  std::ranges::replace(words, '+', '-');
  std::ranges::replace(words, '/', '_');
  std::erase(words, '=');
  return words;
}

Result<LabLink> unpacked(std::string words, LabLink::Kind kind) {
  if (words.size() > most_bytes) return failure(ErrorKind::too_large, "this link is too long to be a scene.");
  std::ranges::replace(words, '-', '+');
  std::ranges::replace(words, '_', '/');
  const std::string bytes = masked(cereal::base64::decode(words), kind);
  std::string json(most_bytes, '\0');
  const int size = stbi_zlib_decode_buffer(json.data(), most_bytes, bytes.data(), static_cast<int>(bytes.size()));
  if (size < 0) return bad_link("it has been changed or cut short.");
  auto scene = scene_from_json(std::string_view(json).substr(0, size));
  if (!scene) return bad_link(scene.error().cause);
  return LabLink{kind, std::move(*scene)};
}

std::optional<int> whole_number(std::string_view digits) {
  int number = -1;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  const bool is_whole = end == digits.data() + digits.size() && number >= 0;
  return is_whole ? std::optional(number) : std::nullopt;
}

Result<LabLink> coded_quiz(std::string_view code) {
  const std::size_t point = code.find('.');
  const auto level = magic_enum::enum_cast<QuizLevel>(lower_case(code.substr(0, point)));
  const auto number = whole_number(code.substr(point + 1));
  if (!level || !number) return bad_link("a quiz is named like easy.123, medium.123 or hard.123.");
  return LabLink{.kind = LabLink::Kind::quiz, .code = QuizCode{*level, *number}};
}

}  // namespace

std::string fragment_of(const LabLink& link) {
  if (link.kind == LabLink::Kind::lesson) return text("lesson={}", link.lesson + 1);
  if (link.code) return text("quiz={}.{}", magic_enum::enum_name(link.code->level), link.code->number);
  return text("{}={}", magic_enum::enum_name(link.kind), packed(link));
}

Result<std::optional<LabLink>> read_link(std::string_view fragment, int lesson_count) {
  const std::size_t equals = fragment.find('=');
  const auto kind = magic_enum::enum_cast<LabLink::Kind>(lower_case(fragment.substr(0, equals)));
  if (!kind) return std::nullopt;
  const std::string_view value = fragment.substr(equals + 1);
  if (kind == LabLink::Kind::lesson) {
    const int number = whole_number(value).value_or(0);
    if (number < 1 || number > lesson_count)
      return bad_link(text("the lessons are numbered from 1 to {}.", lesson_count));
    return LabLink{.kind = *kind, .lesson = number - 1};
  }
  if (kind == LabLink::Kind::quiz && value.contains('.')) return coded_quiz(value);
  return unpacked(std::string(value), *kind);
}

}  // namespace rootecho
