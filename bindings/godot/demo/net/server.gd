extends Node
## Runs the simulation on the inputs that the gate lets through.

const Link := preload("link.gd")
const Runner := preload("runner.gd")

var link: Link = Link.new()
var gate: ForgiveGate = ForgiveGate.create(Runner.RATE)

@onready var runner: Runner = $Runner


func _ready() -> void:
	gate.actions = Runner.ACTIONS
	gate.set_range(&"move", 0, -1, 1)


func tick(now_us: int) -> void:
	for packet: PackedByteArray in link.receive(now_us):
		gate.receive(packet)
	runner.step(gate.advance())
	link.send(gate.encode_update(runner.save()))
