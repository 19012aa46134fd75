#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 place;
in vec4 tint;
out vec4 colour;

void main() {
  colour = tint * texture(atlas, place);
}
