@tool
@icon("../icons/overlay.svg")
class_name ForgiveOverlay
extends Control
## Shows what became of each press, for tuning the windows and finding mistakes in wiring.
##
## It draws a live timeline of presses, contacts, moves, tags, windows and outcomes, with the input
## beside it. Below it is what holds a waiting press back, or else the cause of the latest lost
## press. Then come histograms of how early and
## how late presses were, near misses included, with the window that would have saved
## [member share] of them. It scales with the viewport, and in a very small one leaves out the
## histograms and the lanes' names. Put it under a [CanvasLayer] and set [member source].

const _Histogram := preload("histogram.gd")
const _InputColumn := preload("input_column.gd")
const _Pen := preload("pen.gd")
const _Timeline := preload("timeline.gd")

## The [ForgiveJumpNode] or [ForgiveIntentsNode] to show.
@export var source: ForgiveNode:
	set(value):
		if is_instance_valid(source):
			source.traced.disconnect(_on_traced)
			source.lost.disconnect(_on_lost)
			source._input_changed.disconnect(_column.note)
		source = value
		_timeline = _Timeline.new()
		_column = _InputColumn.new()
		_cause = ""
		if source:
			source.traced.connect(_on_traced)
			source.lost.connect(_on_lost)
			source._input_changed.connect(_column.note)
		update_configuration_warnings()
## How far back the timeline reaches.
@export_range(0.5, 10.0, 0.1, "suffix:s") var span: float = 2.0
## The share of early or late presses that the suggested windows would have saved.
@export_range(0.5, 1.0, 0.01) var share: float = 0.95

var _pen: _Pen = _Pen.new(self)
var _timeline: _Timeline = _Timeline.new()
var _column: _InputColumn = _InputColumn.new()
# Why the latest press was lost, until one is consumed.
var _cause: String = ""


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


func _physics_process(_delta: float) -> void:
	if Engine.is_editor_hint():
		return
	if is_instance_valid(source):
		_timeline.sample(_conditions(), source.now, ForgiveNode.to_units(span))
		_column.sample(source._driver._get_direction())
	update_minimum_size()
	queue_redraw()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if source else ["Set `source` to a ForgiveJumpNode or a ForgiveIntentsNode."]


func _get_minimum_size() -> Vector2:
	_fit()
	var rows: float = 2.0 if _pen.is_compact else 3.0 + _Histogram.ROWS
	var width: float = _pen.font_size * (20.0 if _pen.is_compact else 36.5)
	return Vector2(width, 2.0 * _margin() + rows * _pen.row + _timeline.height(_pen))


func _draw() -> void:
	# A size that was set for a larger viewport must not cover the game.
	var least: Vector2 = _get_minimum_size()
	var area: Rect2 = Rect2(Vector2.ZERO, least if _pen.is_compact else size.max(least))
	draw_rect(area, _Pen.BACK)
	area = area.grow(-_margin())
	if Engine.is_editor_hint() or not is_instance_valid(source):
		var text: String = "Runs with the game" if is_instance_valid(source) else "No source"
		_pen.write(area.position, text, _Pen.GREY, area.size.x)
		return
	var stats: Dictionary = source._object.get_stats()
	if not _pen.is_compact:
		_pen.write(area.position, _summary(stats), _Pen.TEXT, area.size.x)
		area.position.y += _pen.row
	area.size.y = _timeline.height(_pen)
	var column: float = _pen.font_size * (5.5 if _pen.is_compact else 7.5)
	_timeline.draw(_pen, area.grow_side(SIDE_RIGHT, -column - _margin()))
	_column.draw(_pen, area.grow_side(SIDE_LEFT, column - area.size.x))
	area = Rect2(area.position.x, area.end.y, area.size.x, 2.0 * _pen.row)
	var waits: bool = _timeline.is_on("buffer")
	var line: String = source.explain().replace("`", "") if waits else _cause
	var color: Color = _Pen.COYOTE if waits else _Pen.FAILED
	if _pen.is_compact and line:
		_pen.write_lines(area, line.get_slice(". ", 0), color)
	elif _pen.is_compact:
		_pen.write_lines(area, _summary(stats), _Pen.GREY)
	else:
		_pen.write_lines(area, line, color)
		var height: float = _Histogram.ROWS * _pen.row
		_draw_histograms(Rect2(area.position.x, area.end.y, area.size.x, height), stats)


func _draw_histograms(area: Rect2, stats: Dictionary) -> void:
	if source is ForgiveJumpNode:
		area.size.x = area.size.x / 2.0 - _margin()
		for pair: Array in [["early", Forgive.WINDOW_BUFFER], ["late", Forgive.WINDOW_COYOTE]]:
			var suggested: Variant = source.jump.suggest_window(pair[1], share)
			_Histogram.draw(_pen, area, stats, pair[0], suggested, share)
			area.position.x += area.size.x + 2.0 * _margin()
	elif source is ForgiveIntentsNode:
		_Histogram.draw(_pen, area, stats, "early", source.intents.suggest_window(share), share)


func _fit() -> void:
	if Engine.is_editor_hint():
		var width: int = ProjectSettings.get_setting("display/window/size/viewport_width")
		var height: int = ProjectSettings.get_setting("display/window/size/viewport_height")
		_pen.fit(Vector2(width, height), 1.0)
	elif is_inside_tree():
		_pen.fit_to_screen()


func _margin() -> float:
	return _pen.font_size / (4.0 if _pen.is_compact else 1.5)


func _on_traced(event: ForgiveTraceEvent) -> void:
	if event.outcome == Forgive.OUTCOME_UNDONE:
		_timeline.events.pop_back()
	elif can_process():
		_timeline.events.append(event)
	if event.outcome in range(Forgive.OUTCOME_IMMEDIATE, Forgive.OUTCOME_EXPIRED):
		_cause = ""


func _on_lost(loss: ForgiveLoss) -> void:
	if loss.cause == Forgive.CAUSE_UNDONE:
		_cause = ""
		return
	if can_process():
		_timeline.losses.append(loss)
	if loss.cause != Forgive.CAUSE_REPLACED:
		_cause = "%s: %s" % [loss.action, loss.text] if loss.action else loss.text
		_cause = _cause.replace("`", "")


# The lanes that are on now, with their colours.
func _conditions() -> Dictionary:
	var on: Dictionary = {}
	if source is ForgiveJumpNode:
		var state: Dictionary = source.jump.get_state()
		for lane: Array in [
			["ground", state.grounded, _Pen.GREY],
			["wall", state.wall_side != 0, _Pen.GREY],
			["buffer", state.expires_at != null, _Pen.BUFFER],
			["coyote", state.coyote_ends_at != null, _Pen.COYOTE],
		]:
			_timeline.add_lane(lane[0], lane[2])
			if lane[1]:
				on[lane[0]] = lane[2]
		for tag: StringName in source._names(&"tags").filter(source.has_tag):
			on[String(tag)] = _Pen.FAILED
		if state.blocked and not source._blocked_by.any(source.has_tag):
			on["blocked"] = _Pen.FAILED
	elif source is ForgiveIntentsNode:
		_timeline.add_lane("buffer", _Pen.BUFFER)
		if not source.intents.get_pending().is_empty():
			on["buffer"] = _Pen.BUFFER
		var move: Dictionary = source.intents.get_move()
		if move:
			on["move"] = _Pen.MOVE
			_timeline.name_move(move, source.now)
		for tag: StringName in source.intents.get_tags():
			on[String(tag)] = _Pen.GREY
	return on


func _summary(stats: Dictionary) -> String:
	var saved: int = stats.rescued_by_buffer + stats.rescued_by_coyote
	var move: StringName = source.get_move() if source is ForgiveIntentsNode else &""
	var title: String = "%s, in %s" % [source.name, move] if move else String(source.name)
	var counts: Array = [title, stats.immediate, saved, stats.expired]
	return "%s: %d on time, %d saved, %d expired" % counts
