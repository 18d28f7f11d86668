extends "res://support/case.gd"
## Plays the demo's networked scene, over ENet on 127.0.0.1.

const PRESSES: int = 30

var net: Node = load("res://net/net.tscn").instantiate()


func _ready() -> void:
	add_child(net)
	net.server.link.random.seed = 1
	net.client.link.random.seed = 2


func test_on_a_slow_link_every_press_is_on_time_and_predicted() -> void:
	var stats: Dictionary = await _play(100.0, 0.0)
	equal([stats.on_time_presses, stats.corrections], [PRESSES, 0])
	check(absf(stats.round_trip_us - 225_000) < 30_000, "%d us" % stats.round_trip_us)
	check(net.server.runner.jump.jump.get_stats().rescued_by_buffer > 0, "presses were buffered")
	check("on time: %d" % PRESSES in net.get_node("%Ledger").text, "the ledger is on the screen")


func test_on_a_bad_link_every_press_is_accounted_for() -> void:
	var stats: Dictionary = await _play(60.0, 80.0)
	equal(stats.on_time_presses + stats.late_presses + stats.lost_presses, PRESSES)
	check(stats.late_presses > 0 and stats.corrections > 0, "the loss had an effect: %s" % stats)
	equal(net.server.gate.get_stats().presses, PRESSES - stats.lost_presses)


func _play(delay: float, loss: float) -> Dictionary:
	net.get_node("%Delay").value = delay
	net.get_node("%Loss").value = 0.0
	var client: ForgiveClient = net.client.client
	var deadline: int = Time.get_ticks_msec() + 10_000
	while client.get_stats().round_trip_us == 0 and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
		await ticks()
	await seconds(1.0)
	var at_start: int = client.get_stats().corrections
	net.get_node("%Loss").value = loss
	for press: int in PRESSES:
		key(KEY_D, press % 8 < 4)
		key(KEY_A, press % 8 > 5)
		tap(KEY_SPACE)
		await seconds(0.45 + press % 2 * 0.15)
	key(KEY_A, false)
	net.get_node("%Loss").value = 0.0
	await seconds(2.0)
	equal(net.client.runner.place, net.server.runner.place)
	var stats: Dictionary = client.get_stats()
	equal(stats.presses, PRESSES)
	stats.corrections -= at_start
	return stats
