extends SceneTree
## Times a jump tick through the addon and in plain GDScript, on the same seeded inputs. The
## contenders take turns, and each one's median round counts. The loop's own cost is included. Then
## it times the nodes in a scene, and a press from a device.

const Crowd := preload("crowd.gd")
const PlainJump := preload("plain_jump.gd")
const Presses := preload("presses.gd")
const TICKS: int = 100_000
const ROUNDS: int = 25

var _pressed: Array[bool] = []
var _released: Array[bool] = []
var _grounded: Array[bool] = []


func _initialize() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var down: bool = false
	for now: int in TICKS:
		var flips: bool = random.randi() % 20 == 0
		down = down != flips
		_pressed.append(flips and down)
		_released.append(flips and not down)
		_grounded.append(now % 60 < 30)

	var contenders: Dictionary = {
		"plain GDScript": _plain,
		"ForgiveJump.step": _step,
		"ForgiveJump, separate calls": _calls,
	}
	var costs: Dictionary = {}
	for _round: int in ROUNDS:
		for title: String in contenders:
			var start: int = Time.get_ticks_usec()
			contenders[title].call()
			var cost: float = (Time.get_ticks_usec() - start) * 1000.0 / TICKS
			costs.get_or_add(title, []).append(cost)

	var jumps: int = _plain()
	if jumps == 0 or _step() != jumps or _calls() != jumps:
		push_error("the contenders make different jumps")
	print("A jump tick; median of %d rounds of %d ticks, with %d jumps" % [ROUNDS, TICKS, jumps])
	for title: String in costs:
		costs[title].sort()
		var cost: float = costs[title][ROUNDS >> 1]
		var ratio: float = cost / costs["plain GDScript"][ROUNDS >> 1]
		print("  %-30s %7.1f ns  %5.2f times the cost" % [title, cost, ratio])
	for count: int in [100, 1000]:
		await Crowd.new().run(self, count)
	for count: int in [1, 100]:
		await Presses.new().run(self, count)
	quit()


func _plain() -> int:
	var jump: PlainJump = PlainJump.new()
	var count: int = 0
	for now: int in TICKS:
		if jump.step(_pressed[now], _released[now], _grounded[now], now):
			count += 1
	return count


func _step() -> int:
	var jump: ForgiveJump = ForgiveJump.new()
	var count: int = 0
	for now: int in TICKS:
		if jump.step(_pressed[now], _released[now], _grounded[now], now):
			count += 1
	return count


func _calls() -> int:
	var jump: ForgiveJump = ForgiveJump.new()
	var count: int = 0
	for now: int in TICKS:
		jump.set_grounded(_grounded[now], now)
		if _pressed[now]:
			jump.request(now)
		if _released[now]:
			jump.release(now)
		if jump.try_consume(now):
			count += 1
	return count
