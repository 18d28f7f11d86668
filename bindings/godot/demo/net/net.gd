extends Node2D
## A server and a client in one scene, with sliders for their link, and the client's ledger.

const Client := preload("client.gd")
const Link := preload("link.gd")
const Server := preload("server.gd")
const LEDGER: String = """Presses: {presses}
    on time: {on_time_presses}
    late: {late_presses}
    never arrived: {missing_presses}
    arrived too late: {expired_presses}
    refused: {refused_presses}
Corrections: {corrections}
Round trip: {round_trip_ms} ms"""

var _now_us: float = 0.0

@onready var server: Server = $Server
@onready var client: Client = $Client


func _ready() -> void:
	var result: Error = server.link.peer.create_server(0, 1)
	if result == OK:
		result = client.link.peer.create_client(Link.HOST, server.link.peer.host.get_local_port())
	if result != OK:
		%Ledger.text = "No connection: %s" % error_string(result)
		set_physics_process(false)


func _physics_process(delta: float) -> void:
	for link: Link in [server.link, client.link]:
		link.delay_us = roundi(%Delay.value * 1000.0)
		link.loss = %Loss.value / 100.0
	%DelayLabel.text = "Delay each way: %d ms" % %Delay.value
	%LossLabel.text = "Loss each way: %d%%" % %Loss.value

	# Both ends run on this scene's ticks. A client on its own passes Time.get_ticks_usec().
	_now_us += delta * 1e6
	server.tick(roundi(_now_us))
	client.turn(roundi(_now_us))

	var stats: Dictionary = client.client.get_stats()
	stats["round_trip_ms"] = roundi(stats.round_trip_us / 1000.0)
	%Ledger.text = LEDGER.format(stats)
