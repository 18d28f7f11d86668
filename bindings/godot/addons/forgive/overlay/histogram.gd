@tool
extends RefCounted
# Draws how early or how late presses were, with the window that would have saved a share of them.

const ROWS: float = 4.0

const _Pen := preload("pen.gd")
const _MIN_BUCKETS: int = 30


# `kind` is "early" or "late". `suggested` is the window, or null.
static func draw(
	pen: _Pen, area: Rect2, stats: Dictionary, kind: String, suggested: Variant, share: float
) -> void:
	var counts: Array = Array(stats[kind])
	while counts.size() > _MIN_BUCKETS and counts.back() == 0:
		counts.pop_back()
	var color: Color = _Pen.BUFFER if kind == "early" else _Pen.COYOTE
	var bars: Rect2 = area.grow_side(SIDE_TOP, -2.0 * pen.row)
	var step: float = bars.size.x / counts.size()
	var tallest: int = maxi(counts.max(), 1)
	pen.canvas.draw_rect(bars, Color(_Pen.TEXT, 0.07))
	for index: int in counts.size():
		var bar: Vector2 = Vector2(step * 0.85, bars.size.y * counts[index] / tallest)
		var corner: Vector2 = Vector2(bars.position.x + index * step, bars.end.y - bar.y)
		pen.canvas.draw_rect(Rect2(corner, bar), color)

	var reach: int = stats.bucket_width * counts.size()
	var advice: String = "none yet"
	if suggested != null:
		advice = "%d ms would save %d%%" % [_milliseconds(suggested), roundi(share * 100.0)]
		var x: float = bars.position.x + bars.size.x * minf(float(suggested) / reach, 1.0)
		pen.canvas.draw_line(Vector2(x, bars.position.y), Vector2(x, bars.end.y), Color.WHITE)
	var title: String = "%s presses, 0 to %d ms" % [kind, _milliseconds(reach)]
	pen.write(area.position, title, _Pen.TEXT, area.size.x)
	pen.write(area.position + Vector2(0.0, pen.row), advice, color, area.size.x)


# Rounds up, so that typing the figure into the inspector gives a window that is long enough.
static func _milliseconds(units: int) -> int:
	return ceili(units * 1000.0 / ForgiveNode.UNITS_PER_SECOND)
