@tool
extends RefCounted
# The overlay's colours, and its text at a size that suits the viewport.

const BACK: Color = Color(0.06, 0.08, 0.11, 0.88)
const TEXT: Color = Color("d8dee9")
const GREY: Color = Color("8792a5")
const ON_TIME: Color = Color("7fd88f")
const BUFFER: Color = Color("5eb1ff")
const COYOTE: Color = Color("ffb454")
const MOVE: Color = Color("7a55b3")
const FAILED: Color = Color("ff6b7a")

# The font is this many pixels in a viewport of this height.
const _FONT_SIZE: float = 12.0
const _HEIGHT: float = 720.0
# The fewest pixels of the screen that can be read.
const _LEGIBLE: float = 8.0

var canvas: Control
# A game's own font may be huge, or have few letters. A project's custom font replaces Godot's.
var font: Font = (
	SystemFont.new()
	if ProjectSettings.get_setting("gui/theme/custom_font")
	else ThemeDB.get_default_theme().default_font
)
var font_size: int = 12
# The height of a line of text.
var row: float = 18.0
# Whether legible text takes so much of the viewport that there is room only for the main things.
var is_compact: bool = false


func _init(control: Control) -> void:
	canvas = control


func fit_to_screen() -> void:
	var stretch: float = 1.0
	var window: Window = canvas.get_viewport() as Window
	if window and window.content_scale_mode != Window.CONTENT_SCALE_MODE_VIEWPORT:
		stretch = maxf(window.get_final_transform().get_scale().y, 1.0)
	fit(canvas.get_viewport_rect().size, stretch)


# `stretch` is the pixels of the screen for each of the viewport's.
func fit(viewport: Vector2, stretch: float) -> void:
	var side: float = minf(viewport.x, viewport.y)
	font_size = maxi(roundi(_FONT_SIZE * side / _HEIGHT), ceili(_LEGIBLE / stretch))
	is_compact = font_size * 40.0 > side
	row = font_size * (1.125 if is_compact else 1.5)


func measure(text: String) -> float:
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x


func write(at: Vector2, text: String, color: Color, width: float = -1.0) -> void:
	var align: HorizontalAlignment = HORIZONTAL_ALIGNMENT_LEFT
	canvas.draw_string(font, _baseline(at), text, align, width, font_size, color)


func write_lines(area: Rect2, text: String, color: Color) -> void:
	var at: Vector2 = area.position
	var line: String = ""
	for word: String in text.split(" "):
		if line and measure(line + word) > area.size.x and at.y + 1.5 * row < area.end.y:
			write(at, line, color, area.size.x)
			at.y += row
			line = ""
		line += word + " "
	write(at, line, color, area.size.x)


func _baseline(at: Vector2) -> Vector2:
	return Vector2(at.x, at.y + row / 2.0 + font_size * 0.35)
