// ccache:disable, because it does not see embedded files change.
#include "ui/graphics/image.hpp"

#include <algorithm>
#include <cmath>

#include <GLES3/gl3.h>

#include "ui/platform/renderer.hpp"
#include "ui/platform/window.hpp"

namespace rootecho::ui {
namespace {

constexpr char fragment_source[] = {
#embed "shaders/image.frag"
    , 0};

/// What every tablet's card allows.
constexpr int longest_side = 4096;
constexpr int levels = 256;

std::vector<GLuint> dropped_textures;

struct Uniforms {
  float scale;
  float offset;
  float map_row;
  float opacity;
};

struct Shader {
  GLuint program = 0;
  GLint display_size = 0;
  GLint scale_and_offset = 0;
  GLint map_row = 0;
  GLint opacity = 0;
  Texture colours;
} shader;

void prepare_shader() {
  if (!shader.colours.prepare()) return;
  std::vector<ImU32> colours;
  for (int map = 0; map < colour_map_count; ++map) {
    for (int level = 0; level < levels; ++level) colours.push_back(colour_at(ColourMap{map}, level / (levels - 1.0)));
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, levels, colour_map_count, 0, GL_RGBA, GL_UNSIGNED_BYTE, colours.data());
  shader.program = renderer::link_program(fragment_source);
  glUseProgram(shader.program);
  glUniform1i(glGetUniformLocation(shader.program, "colours"), 1);
  shader.display_size = glGetUniformLocation(shader.program, "display_size");
  shader.scale_and_offset = glGetUniformLocation(shader.program, "scale_and_offset");
  shader.map_row = glGetUniformLocation(shader.program, "map_row");
  shader.opacity = glGetUniformLocation(shader.program, "opacity");
}

void use_shader(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const auto& uniforms = *static_cast<const Uniforms*>(command->UserCallbackData);
  const ImVec2 size = ImGui::GetDrawData()->DisplaySize;
  glUseProgram(shader.program);
  glUniform2f(shader.display_size, size.x, size.y);
  glUniform2f(shader.scale_and_offset, uniforms.scale, uniforms.offset);
  glUniform1f(shader.map_row, uniforms.map_row);
  glUniform1f(shader.opacity, uniforms.opacity);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, shader.colours.name());
  glActiveTexture(GL_TEXTURE0);
}

}  // namespace

Texture& Texture::operator=(Texture other) noexcept {
  std::swap(name_, other.name_);
  std::swap(context_, other.context_);
  return *this;
}

Texture::~Texture() {
  if (context_ == window::context_number()) dropped_textures.push_back(name_);
}

bool Texture::prepare() const {
  if (context_ == window::context_number()) return false;
  context_ = window::context_number();
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return true;
}

void delete_dropped_textures() {
  glDeleteTextures(static_cast<GLsizei>(dropped_textures.size()), dropped_textures.data());
  dropped_textures.clear();
}

FloatImage::FloatImage(std::vector<float> values, int columns, int rows)
    : values_(std::move(values)), columns_(columns), rows_(rows) {
  double sum = 0, count = 0;
  for (const float value : values_) {
    if (!std::isfinite(value)) continue;
    sum += value;
    ++count;
  }
  middle_ = sum / std::max(1.0, count);
  float furthest = 0;
  for (const float value : values_) {
    if (std::isfinite(value)) furthest = std::max(furthest, std::abs(value - middle_));
  }
  // Half floats reach 65,504; using that range keeps faint echoes clear of the denormals.
  constexpr float largest_stored = 1024;
  if (furthest > 0) reach_ = furthest / largest_stored;
}

FloatImage FloatImage::from_rows(std::span<const float> values, int columns, int rows) {
  std::vector<float> turned(values.size());
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) turned[column * rows + row] = values[row * columns + column];
  }
  return {std::move(turned), columns, rows};
}

std::span<const float> FloatImage::column(int index) const {
  return std::span(values_).subspan(static_cast<std::size_t>(index) * rows_, rows_);
}

void FloatImage::upload() const {
  const int width = std::min(rows_, longest_side), height = std::min(columns_, longest_side);
  std::vector<ImVec2> texels(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    const auto source = column(static_cast<int>((y + 0.5) * columns_ / height));
    for (int x = 0; x < width; ++x) {
      const float value = source[static_cast<int>((x + 0.5) * rows_ / width)];
      if (std::isfinite(value)) texels[y * width + x] = {(value - middle_) / reach_, 1};
    }
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16F, width, height, 0, GL_RG, GL_FLOAT, texels.data());
}

void FloatImage::draw(const Corners& corners, const Shading& shading, const ImRect& part) const {
  if (values_.empty()) return;
  prepare_shader();
  if (texture_.prepare()) upload();
  const float span = shading.high != shading.low ? shading.high - shading.low : 1;
  Uniforms uniforms{reach_ / span, (middle_ - shading.low) / span,
                    (std::to_underlying(shading.map) + 0.5F) / colour_map_count, shading.opacity};
  canvas().AddCallback(use_shader, &uniforms, sizeof uniforms);
  canvas().AddImageQuad(texture_.name(), corners[0], corners[1], corners[2], corners[3], part.Min, part.GetTR(),
                        part.Max, part.GetBL());
  canvas().AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
}

void ColourImage::draw(const Corners& corners, float opacity) const {
  if (pixels_.empty()) return;
  if (texture_.prepare()) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width_, height_, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  }
  canvas().AddImageQuad(texture_.name(), corners[0], corners[1], corners[2], corners[3], {0, 0}, {1, 0}, {1, 1}, {0, 1},
                        faded(IM_COL32_WHITE, opacity));
}

void paint_colour_bar(const ImRect& area, ColourMap map) {
  constexpr int pieces = 8;
  ImRect rest = area;
  for (int index = 0; index < pieces; ++index) {
    const ImRect piece = cut_left(rest, area.GetWidth() / pieces);
    const ImU32 from = colour_at(map, 1.0 * index / pieces), to = colour_at(map, (index + 1.0) / pieces);
    canvas().AddRectFilledMultiColor(piece.Min, piece.Max, from, to, to, from);
  }
}

}  // namespace rootecho::ui
