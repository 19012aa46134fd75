#version 300 es
// Dear ImGui's vertices. An image is one more quad of its draw list, so both fragment shaders follow this one.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texture_place;
layout(location = 2) in vec4 vertex_colour;
uniform vec2 display_size;
out vec2 place;
out vec4 tint;

void main() {
  place = texture_place;
  tint = vertex_colour;
  gl_Position = vec4((position / display_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
