@tool
extends RefCounted
# The latest states of the stick and the buttons, newest first, each with the ticks that it lasted.

const _Pen := preload("pen.gd")
const _MAX_ROWS: int = 24
const _NEUTRAL: int = 5

var rows: Array[Row] = []

var _down: Dictionary = {}
# Those too that are up again since the last tick.
var _seen: Dictionary = {}


class Row:
	# A numpad digit.
	var direction: int
	var buttons: String
	var ticks: int = 0


func note(input: StringName, down: bool) -> void:
	if down:
		_down[input] = true
		_seen[input] = true
	else:
		_down.erase(input)


func sample(direction: int) -> void:
	var buttons: String = "+".join(_seen.keys())
	_seen = _down.duplicate()
	if rows.is_empty() or rows[0].direction != direction or rows[0].buttons != buttons:
		rows.push_front(Row.new())
		rows[0].direction = direction
		rows[0].buttons = buttons
		rows.resize(mini(rows.size(), _MAX_ROWS))
	rows[0].ticks += 1


func draw(pen: _Pen, area: Rect2) -> void:
	pen.canvas.draw_rect(area, Color(_Pen.TEXT, 0.05))
	var indent: float = pen.measure("99 ")
	for index: int in mini(rows.size(), floori(area.size.y / pen.row + 0.01)):
		var row: Row = rows[index]
		var at: Vector2 = area.position + Vector2(pen.font_size / 4.0, index * pen.row)
		pen.write(at, str(mini(row.ticks, 99)), _Pen.GREY)
		at.x += indent
		if row.direction not in [0, _NEUTRAL]:
			_draw_arrow(at + Vector2(pen.font_size, pen.row) / 2.0, row.direction, pen)
			at.x += pen.font_size * 1.2
		pen.write(at, row.buttons, _Pen.TEXT, area.end.x - at.x)


# The default font has no arrows.
static func _draw_arrow(centre: Vector2, digit: int, pen: _Pen) -> void:
	var way: Vector2 = Vector2((digit - 1) % 3 - 1, 1 - floori((digit - 1) / 3.0)).normalized()
	var along: Vector2 = way * pen.font_size * 0.45
	var across: Vector2 = along.orthogonal() * 0.7
	pen.canvas.draw_line(centre - along, centre, _Pen.BUFFER, pen.font_size / 7.0)
	pen.canvas.draw_colored_polygon([centre + along, centre + across, centre - across], _Pen.BUFFER)
