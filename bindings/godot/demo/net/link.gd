extends RefCounted
## One end of an ENet connection on this machine. It delays and loses what it sends, on purpose.

const HOST: String = "127.0.0.1"

var peer: ENetMultiplayerPeer = ENetMultiplayerPeer.new()
var delay_us: int = 0
var loss: float = 0.0
var random: RandomNumberGenerator = RandomNumberGenerator.new()

var _now_us: int = 0
# The time at which each is due, and its bytes.
var _delayed: Array[Array] = []
var _is_connected: bool = false


func _init() -> void:
	peer.set_bind_ip(HOST)
	peer.transfer_mode = MultiplayerPeer.TRANSFER_MODE_UNRELIABLE
	peer.peer_connected.connect(_on_connected)


func send(bytes: PackedByteArray) -> void:
	if _is_connected and random.randf() >= loss:
		_delayed.append([_now_us + delay_us, bytes])
	_flush()


func receive(now_us: int) -> Array[PackedByteArray]:
	_now_us = now_us
	_flush()
	var packets: Array[PackedByteArray] = []
	if peer.get_connection_status() != MultiplayerPeer.CONNECTION_DISCONNECTED:
		peer.poll()
	while peer.get_available_packet_count() > 0:
		packets.append(peer.get_packet())
	return packets


func _flush() -> void:
	while _delayed and _delayed[0][0] <= _now_us:
		peer.put_packet(_delayed.pop_front()[1])
		peer.host.flush()


func _on_connected(id: int) -> void:
	_is_connected = true
	# ENet drops unreliable packets of its own accord when the round trip varies.
	peer.get_peer(id).throttle_configure(5000, 32, 0)
