@tool
## Decodes Godot's audio streams for a bank.


## Returns stereo [code]samples[/code] as bytes with their [code]sample_rate[/code], or else the text of an error.
static func decode(stream: AudioStream) -> Variant:
	if stream.get_length() <= 0.0:
		return "this %s has no length; use a WAV, Ogg Vorbis or MP3 file" % stream.get_class()
	var clip := {"sample_rate": AudioServer.get_mix_rate()}
	var wav := stream as AudioStreamWAV
	if wav != null:
		clip["sample_rate"] = wav.mix_rate
		if wav.loop_mode == AudioStreamWAV.LOOP_FORWARD:
			clip.merge({"loop_start": wav.loop_begin, "loop_end": wav.loop_end})
	elif stream is AudioStreamOggVorbis:
		clip["sample_rate"] = (stream as AudioStreamOggVorbis).packet_sequence.sampling_rate
	var rate: float = clip["sample_rate"]
	var playback := stream.instantiate_playback()
	playback.start()
	# At this speed Godot gives the clip's own frames, so it is resampled only once, by Thud.
	var speed := AudioServer.get_mix_rate() / rate / AudioServer.playback_speed_scale
	clip["samples"] = playback.mix_audio(speed, roundi(stream.get_length() * rate)).to_byte_array()
	return clip
