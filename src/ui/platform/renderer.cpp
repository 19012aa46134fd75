// ccache:disable, because it does not see embedded files change.
#include "ui/platform/renderer.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <GLES3/gl3.h>
#include <imgui_impl_opengl3.h>

namespace rootecho::ui::renderer {
namespace {

constexpr char vertex_source[] = {
#embed "shaders/shapes.vert"
    , 0};
constexpr char shapes_source[] = {
#embed "shaders/shapes.frag"
    , 0};

GLuint shapes_program = 0;
GLint display_size = 0;

/// GL takes an offset into a buffer as a pointer.
const void* as_pointer(std::uintptr_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

void attach(GLuint program, GLenum kind, const char* source) {
  const GLuint stage = glCreateShader(kind);
  glShaderSource(stage, 1, &source, nullptr);
  glCompileShader(stage);
  glAttachShader(program, stage);
}

void describe_attribute(GLuint location, GLint count, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(ImDrawVert), as_pointer(offset));
}

void draw_list(const ImDrawList& list, ImVec2 scale, int height) {
  glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4& clip = command.ClipRect;
    if (command.UserCallback == ImDrawCallback_ResetRenderState) {  // NOLINT(performance-no-int-to-ptr)
      glUseProgram(shapes_program);
    } else if (command.UserCallback != nullptr) {
      command.UserCallback(&list, &command);
    } else if (clip.z > clip.x && clip.w > clip.y) {
      const int left = std::lround(clip.x * scale.x), top = std::lround(clip.y * scale.y);
      const int right = std::lround(clip.z * scale.x), bottom = std::lround(clip.w * scale.y);
      glScissor(left, height - bottom, right - left, bottom - top);
      glBindTexture(GL_TEXTURE_2D, command.GetTexID());
      glDrawElements(GL_TRIANGLES, command.ElemCount, GL_UNSIGNED_INT,
                     as_pointer(command.IdxOffset * sizeof(ImDrawIdx)));
    }
  }
}

}  // namespace

unsigned link_program(const char* fragment_source) {
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, vertex_source);
  attach(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  return program;
}

void create_objects() {
  shapes_program = link_program(shapes_source);
  glUseProgram(shapes_program);
  display_size = glGetUniformLocation(shapes_program, "display_size");

  // Nothing else draws, so this state is set once.
  std::array<GLuint, 2> buffers{};
  glGenBuffers(buffers.size(), buffers.data());
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  describe_attribute(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
  describe_attribute(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void draw(const ImDrawData& frame) {
  for (ImTextureData* texture : *frame.Textures) {
    if (texture->Status != ImTextureStatus_OK) ImGui_ImplOpenGL3_UpdateTexture(texture);
  }
  const ImVec2 pixels = frame.DisplaySize * frame.FramebufferScale;
  const int height = std::lround(pixels.y);
  glViewport(0, 0, std::lround(pixels.x), height);
  glUseProgram(shapes_program);
  glUniform2f(display_size, frame.DisplaySize.x, frame.DisplaySize.y);
  for (const ImDrawList* list : frame.CmdLists) draw_list(*list, frame.FramebufferScale, height);
}

}  // namespace rootecho::ui::renderer
