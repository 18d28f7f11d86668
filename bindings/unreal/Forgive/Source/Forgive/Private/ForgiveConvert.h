// Between the engine's units and types and the library's.

#pragma once

#include "CoreMinimal.h"
#include "ForgiveStats.h"
#include "ForgiveWhy.h"
#include "forgive.h"

namespace ForgiveConvert
{
constexpr fgv_time UnitsPerSecond = 1000000;

/** In a payload's target, this tells ours from a pattern's, which has its buttons there. */
constexpr uint64 OwnPayload = 1ull << 32;

/** A time in microseconds. What is negative or not a number becomes 0. */
fgv_time ToTime(double Seconds);

/** The length of a window, which includes a frame that falls on its last instant. */
fgv_time ToWindow(float Seconds);

/** The length of a timed tag or a freeze, which excludes a frame that falls on its end. */
fgv_time ToDuration(float Seconds);

float ToSeconds(fgv_time Time);

template <class FHandle>
fgv_status LoadRules(
	fgv_status (*Load)(FHandle, const char*, size_t), FHandle Handle, const FString& Rules)
{
	// The converted text lasts only as long as the expression that it is in.
	const auto Pass = [&](const char* Text)
	{ return Load(Handle, Text, static_cast<size_t>(FCStringAnsi::Strlen(Text))); };
	return Pass(TCHAR_TO_UTF8(*Rules));
}

FForgiveStats ToStats(const fgv_stats& Stats);

/** All of an explanation but its tags and its other action. */
FForgiveWhy ToWhy(const fgv_why& Why, const char* Text);
}
