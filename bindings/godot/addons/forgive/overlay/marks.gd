@tool
extends RefCounted
# Labels what became of each press. Where there is no room for all, the most telling go first.

const _Pen := preload("pen.gd")
# A label, a colour and a rank. The lowest rank gets its room first.
const _OUTCOMES: Dictionary = {
	Forgive.OUTCOME_RESCUED_BY_BUFFER: ["%d ms early", _Pen.BUFFER, 0],
	Forgive.OUTCOME_RESCUED_BY_COYOTE: ["%d ms late", _Pen.COYOTE, 0],
	Forgive.OUTCOME_IMMEDIATE: ["on time", _Pen.ON_TIME, 2],
}
const _CAUSES: Dictionary = {
	Forgive.CAUSE_BLOCKED: "blocked",
	Forgive.CAUSE_NEEDS: "needs",
	Forgive.CAUSE_AIRBORNE: "in the air",
	Forgive.CAUSE_EARLY: "too early",
	Forgive.CAUSE_LATE_FOR_GROUND: "too late",
	Forgive.CAUSE_LATE_FOR_WALL: "late for wall",
	Forgive.CAUSE_NOT_ASKED: "not queried",
	Forgive.CAUSE_FROZEN: "frozen",
	Forgive.CAUSE_REVOKED: "revoked",
	Forgive.CAUSE_TAKEOFF_GUARD: "taking off",
	Forgive.CAUSE_NO_JUMPS_LEFT: "no jumps left",
	Forgive.CAUSE_LANDING_SOON: "landing soon",
	Forgive.CAUSE_QUEUED: "queued",
	Forgive.CAUSE_REPLACED: "replaced",
	Forgive.CAUSE_DROPPED: "dropped",
	Forgive.CAUSE_RELEASED: "released",
	Forgive.CAUSE_CANCELLED: "cancelled",
	Forgive.CAUSE_REFUSED: "turned down",
	Forgive.CAUSE_OUTRANKED: "outranked",
	Forgive.CAUSE_TAKEN_BY_UI: "the UI took it",
	Forgive.CAUSE_PAUSED: "paused",
	Forgive.CAUSE_BEFORE_CANCEL: "too early",
	Forgive.CAUSE_AFTER_CANCEL: "too late",
	Forgive.CAUSE_NO_CANCEL: "no cancel",
	Forgive.CAUSE_CANCEL_NEEDS: "needs",
	Forgive.CAUSE_COOLDOWN: "cooldown",
	Forgive.CAUSE_FOLLOW_UP: "no chain",
}


class Mark:
	var time: int
	var text: String
	var color: Color
	var rank: int
	# Where it is drawn. The row is -1 if its label has no room.
	var x: float
	var left: float
	var width: float
	var row: int = -1

	func _init(at: int, action: StringName, look: Array) -> void:
		time = at
		text = ("%s %s" % [action, look[0]]).strip_edges()
		color = look[1]
		rank = look[2]


static func collect(events: Array[ForgiveTraceEvent], losses: Array[ForgiveLoss]) -> Array[Mark]:
	var marks: Array[Mark] = []
	for event: ForgiveTraceEvent in events:
		if event.outcome in _OUTCOMES:
			var look: Array = _OUTCOMES[event.outcome].duplicate()
			look[0] = look[0].replace("%d", str(roundi(event.margin_seconds * 1000.0)))
			marks.append(Mark.new(event.time, event.action, look))
	for loss: ForgiveLoss in losses:
		var text: String = _CAUSES.get(loss.cause, "lost")
		if loss.tags:
			text += " (%s)" % loss.tags[0]
		elif loss.by_seconds > 0.0:
			text += " by %d ms" % ceili(loss.by_seconds * 1000.0)
		var is_minor: bool = loss.cause == Forgive.CAUSE_REPLACED
		var look: Array = [text, _Pen.GREY, 3] if is_minor else [text, _Pen.FAILED, 1]
		marks.append(Mark.new(loss.requested_at, loss.action, look))
	return marks


# Gives each mark that fits a row and a place between `left` and `right`. It has its `x` already.
static func place(marks: Array[Mark], pen: _Pen, left: float, right: float, rows: int) -> void:
	marks.sort_custom(
		func(one: Mark, other: Mark) -> bool: return [one.rank, one.time] < [other.rank, other.time]
	)
	var placed: Array[Mark] = []
	for mark: Mark in marks:
		mark.width = minf(pen.measure(mark.text + " "), right - left)
		mark.left = clampf(mark.x - pen.font_size / 4.0, left, right - mark.width)
		var free_rows: Array = range(rows)
		for other: Mark in placed:
			if other.left < mark.left + mark.width and mark.left < other.left + other.width:
				free_rows.erase(other.row)
		if free_rows:
			mark.row = free_rows[0]
			placed.append(mark)
