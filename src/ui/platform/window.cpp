#include "ui/platform/window.hpp"

#include <algorithm>
#include <vector>

#include <GLES3/gl3.h>
#include <SDL2/SDL.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#include <imgui_internal.h>

#include "ui/platform/page.hpp"
#include "ui/platform/renderer.hpp"

namespace rootecho::ui::window {
namespace {

struct State {
  SDL_Window* window = nullptr;
  float wanted_zoom = 1;
  float zoom = 1;
  int context_number = 1;
  std::vector<SDL_FingerID> finger_ids;
  std::vector<ImVec2> finger_places;
} state;

/// SDL's touch places are fractions of the canvas. The first finger also moves ImGui's pointer.
void follow_finger(const SDL_TouchFingerEvent& touch) {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 place = ImVec2(touch.x, touch.y) * io.DisplaySize;
  const auto index = std::ranges::find(state.finger_ids, touch.fingerId) - state.finger_ids.begin();
  if (index == std::ssize(state.finger_ids)) {
    if (touch.type != SDL_FINGERDOWN) return;
    state.finger_ids.push_back(touch.fingerId);
    state.finger_places.emplace_back();
  }
  state.finger_places[index] = place;
  io.AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
  if (state.finger_ids.size() == 1) io.AddMousePosEvent(place.x, place.y);
  if (touch.type == SDL_FINGERUP) {
    state.finger_ids.erase(state.finger_ids.begin() + index);
    state.finger_places.erase(state.finger_places.begin() + index);
  }
  io.AddMouseButtonEvent(ImGuiMouseButton_Left, !state.finger_ids.empty());
}

void move_mouse(int x, int y) {
  ImGui::GetIO().AddMouseSourceEvent(ImGuiMouseSource_Mouse);
  ImGui::GetIO().AddMousePosEvent(x / state.zoom, y / state.zoom);
}

void take_events() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP) {
      follow_finger(event.tfinger);
    } else if (event.type == SDL_MOUSEMOTION) {
      move_mouse(event.motion.x, event.motion.y);
    } else {
      if (event.type == SDL_MOUSEBUTTONDOWN) move_mouse(event.button.x, event.button.y);
      ImGui_ImplSDL2_ProcessEvent(&event);
    }
  }
}

void render(const std::function<void()>& draw) {
  ImGui::NewFrame();
  draw();
  ImGui::Render();
  renderer::draw(*ImGui::GetDrawData());
}

}  // namespace

bool open() {
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  // The style sheet sets the size.
  state.window =
      SDL_CreateWindow("RootEcho", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  SDL_GLContext context = state.window != nullptr ? SDL_GL_CreateContext(state.window) : nullptr;
  if (context == nullptr) return false;

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigMacOSXBehaviors = false;
  ImGui_ImplSDL2_InitForOpenGL(state.window, context);
  renderer::create_objects();
  return ImGui_ImplOpenGL3_Init("#version 300 es");
}

void set_zoom(float zoom) { state.wanted_zoom = zoom; }

float zoom() { return state.zoom; }

bool draw_frame(const std::function<void()>& draw) {
  ImGuiIO& io = ImGui::GetIO();
  ImGui_ImplSDL2_NewFrame();
  const page::CanvasSize canvas = page::fit_canvas();
  // No layout is made for less than a phone's width.
  constexpr float narrowest = 380;
  state.zoom = std::min(state.wanted_zoom, canvas.css_pixels.x / narrowest);
  io.DisplaySize = canvas.css_pixels / state.zoom;
  io.DisplayFramebufferScale = canvas.device_pixels / io.DisplaySize;
  take_events();
  const bool had_input = !GImGui->InputEventsQueue.empty();
  render(draw);
  return had_input;
}

void save_frame(const std::string& file_name, ImVec2 size, const std::function<void()>& draw) {
  constexpr int pixels_per_point = 2;
  const int width = static_cast<int>(size.x) * pixels_per_point, height = static_cast<int>(size.y) * pixels_per_point;
  GLuint frame = 0, colours = 0;
  glGenRenderbuffers(1, &colours);
  glBindRenderbuffer(GL_RENDERBUFFER, colours);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &frame);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colours);

  ImGui::GetIO().DisplaySize = size;
  ImGui::GetIO().DisplayFramebufferScale = ImVec2(pixels_per_point, pixels_per_point);
  render(draw);
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(width) * height * 4);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  page::download_pixels(file_name, pixels, width, height);

  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &frame);
  glDeleteRenderbuffers(1, &colours);
}

void restore_context() {
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  renderer::create_objects();
  ++state.context_number;
}

int context_number() { return state.context_number; }

std::span<const ImVec2> fingers() { return state.finger_places; }

}  // namespace rootecho::ui::window
