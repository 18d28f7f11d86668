@tool
extends RefCounted
# The recent past of a node: a lane for each condition, and a mark for each press and outcome.

const _Marks := preload("marks.gd")
const _Pen := preload("pen.gd")

# Each lane's name, with its Lane.
var lanes: Dictionary = {}
var events: Array[ForgiveTraceEvent] = []
var losses: Array[ForgiveLoss] = []

# When each move began, with its name.
var _moves: Array[Array] = []
var _move_time: int = 0
var _from: int = 0
var _now: int = 0


class Lane:
	var color: Color
	# The times at which it went on and off, in turn.
	var edges: Array[int] = []

	func note(on: bool, now: int) -> void:
		# A node's state can be set back.
		while edges and edges.back() > now:
			edges.pop_back()
		if on == (edges.size() % 2 == 0):
			edges.append(now)


# Adds this tick: `on` has the colour of each lane that is on.
func sample(on: Dictionary, now: int, span: int) -> void:
	_now = now
	_from = now - span
	for title: String in on:
		add_lane(title, on[title])
	for title: String in lanes:
		var lane: Lane = lanes[title]
		lane.note(title in on, now)
		while lane.edges.size() >= 2 and lane.edges[1] < _from:
			lane.edges = lane.edges.slice(2)
	while events and _is_out_of_reach(events[0].time):
		events.pop_front()
	while losses and _is_out_of_reach(losses[0].requested_at):
		losses.pop_front()


func add_lane(title: String, color: Color) -> void:
	if title not in lanes:
		lanes[title] = Lane.new()
		lanes[title].color = color


func is_on(title: String) -> bool:
	return title in lanes and lanes[title].edges.size() % 2 == 1


# Takes the running move on each tick.
func name_move(move: Dictionary, now: int) -> void:
	if not is_on("move") or move.action != _moves[-1][1] or move.time < _move_time:
		_moves = _moves.filter(func(it: Array) -> bool: return it[0] < now and it[0] > _from)
		_moves.append([now, move.action])
	_move_time = move.time


func height(pen: _Pen) -> float:
	return (lanes.size() + 1) * _lane_height(pen) + _mark_rows(pen) * pen.row


# The marks, with their places in `track`.
func marks(pen: _Pen, track: Rect2) -> Array[_Marks.Mark]:
	var all: Array[_Marks.Mark] = _Marks.collect(events, losses)
	for mark: _Marks.Mark in all:
		mark.x = _x(mark.time, track)
	_Marks.place(all, pen, track.position.x, track.end.x, _mark_rows(pen))
	return all


func draw(pen: _Pen, area: Rect2) -> void:
	# A compact timeline has no room for the lanes' names.
	var gutter: float = 0.0 if pen.is_compact else 6.0 * pen.font_size
	var track: Rect2 = area.grow_side(SIDE_LEFT, -gutter)
	var step: float = _lane_height(pen)
	var y: float = area.position.y
	for title: String in ["presses"] + lanes.keys() + ["outcomes"]:
		if gutter:
			pen.write(Vector2(area.position.x, y), title, _Pen.TEXT, gutter * 0.95)
		y += step
	y = area.position.y
	for event: ForgiveTraceEvent in events:
		if event.outcome == Forgive.OUTCOME_REQUESTED:
			var centre: Vector2 = Vector2(_x(event.time, track), y + step / 2.0)
			pen.canvas.draw_circle(centre, minf(step / 2.0, pen.font_size * 0.3), _Pen.TEXT)
	for lane: Lane in lanes.values():
		y += step
		_draw_lane(pen, lane, Rect2(track.position.x, y + step / 6.0, track.size.x, step / 1.5))
		if gutter and lane == lanes.get("move"):
			_write_moves(pen, track, y)
	y += step
	for mark: _Marks.Mark in marks(pen, track):
		var top: Vector2 = Vector2(mark.x, area.position.y + step)
		var color: Color = mark.color if mark.row >= 0 else Color(mark.color, 0.4)
		pen.canvas.draw_line(top, Vector2(mark.x, y + step / 9.0), color)
		if mark.row >= 0:
			pen.write(Vector2(mark.left, y + mark.row * pen.row), mark.text, color, mark.width)


static func _lane_height(pen: _Pen) -> float:
	return pen.font_size * 0.375 if pen.is_compact else pen.row


static func _mark_rows(pen: _Pen) -> int:
	return 2 if pen.is_compact else 3


func _is_out_of_reach(time: int) -> bool:
	return absi(time - _now) > _now - _from


func _x(time: int, track: Rect2) -> float:
	var share: float = float(time - _from) / maxi(_now - _from, 1)
	return track.position.x + track.size.x * clampf(share, 0.0, 1.0)


func _draw_lane(pen: _Pen, lane: Lane, track: Rect2) -> void:
	pen.canvas.draw_rect(track, Color(_Pen.TEXT, 0.07))
	for index: int in range(0, lane.edges.size(), 2):
		var left: float = _x(lane.edges[index], track)
		var right: float = _x(
			lane.edges[index + 1] if index + 1 < lane.edges.size() else _now, track
		)
		pen.canvas.draw_rect(Rect2(left, track.position.y, right - left, track.size.y), lane.color)


func _write_moves(pen: _Pen, track: Rect2, y: float) -> void:
	var right: float = track.end.x
	for index: int in range(_moves.size() - 1, -1, -1):
		if _moves[index][0] >= _from or index == _moves.size() - 1 and is_on("move"):
			var x: float = _x(_moves[index][0], track)
			pen.canvas.draw_line(Vector2(x, y), Vector2(x, y + pen.row), _Pen.BACK, 2.0)
			pen.write(
				Vector2(x + 3.0, y), _moves[index][1], Color.WHITE, maxf(right - x - 3.0, 1.0)
			)
			right = x
