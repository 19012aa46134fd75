#version 300 es
// Numbers to colours, so that contrast and colour map change without touching the data.
precision highp float;
uniform highp sampler2D values;  // red: the value; green: 1 where there is one
uniform sampler2D colours;       // one colour map a row
uniform vec2 scale_and_offset;   // from a stored value to 0..1
uniform float map_row;
uniform float opacity;
in vec2 place;
out vec4 colour;

void main() {
  // Images are stored column after column, so their axes are swapped.
  vec2 stored = texture(values, place.yx).rg;
  float level = stored.r / max(stored.g, 0.001) * scale_and_offset.x + scale_and_offset.y;
  colour = vec4(texture(colours, vec2(level, map_row)).rgb, opacity * step(0.5, stored.g));
}
