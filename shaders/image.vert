#version 300 es
// Takes Dear ImGui's vertices, so that an image is one more quad of its draw list.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 image_place;
uniform vec2 display_size;
out vec2 place;

void main() {
  place = image_place;
  gl_Position = vec4((position / display_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
