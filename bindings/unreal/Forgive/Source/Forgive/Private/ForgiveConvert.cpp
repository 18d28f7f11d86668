#include "ForgiveConvert.h"

namespace ForgiveConvert
{
// Frame times are floats, so six frames at 60 Hz add up to a little more or less than 0.1 s. On a
// client they are differences of float time stamps, each off by up to 8 microseconds.
constexpr fgv_time RoundingSlack = 250;

fgv_time ToTime(double Seconds)
{
	return Seconds > 0 ? FMath::RoundToInt64(FMath::Min(Seconds, 1e9) * UnitsPerSecond) : 0;
}

fgv_time ToWindow(float Seconds)
{
	const fgv_time Time = ToTime(Seconds);
	return Time > 0 ? Time + RoundingSlack : 0;
}

fgv_time ToDuration(float Seconds)
{
	const fgv_time Time = ToTime(Seconds);
	return Time > RoundingSlack ? Time - RoundingSlack : Time;
}

float ToSeconds(fgv_time Time)
{
	return static_cast<float>(static_cast<double>(Time) / UnitsPerSecond);
}

FForgiveStats ToStats(const fgv_stats& Stats)
{
	FForgiveStats Result;
	Result.Requested = static_cast<int64>(Stats.requested);
	Result.Immediate = static_cast<int64>(Stats.immediate);
	Result.RescuedByBuffer = static_cast<int64>(Stats.rescued_by_buffer);
	Result.RescuedByCoyote = static_cast<int64>(Stats.rescued_by_coyote);
	Result.Expired = static_cast<int64>(Stats.expired);
	Result.Replaced = static_cast<int64>(Stats.replaced);
	Result.CancelledByGame = static_cast<int64>(Stats.cancelled[FGV_REASON_GAME]);
	Result.CancelledByContext = static_cast<int64>(Stats.cancelled[FGV_REASON_CONTEXT_REMOVED]);
	Result.CancelledByPawn = static_cast<int64>(Stats.cancelled[FGV_REASON_PAWN_CHANGED]);
	Result.CancelledByRelease = static_cast<int64>(Stats.cancelled[FGV_REASON_RELEASED]);
	Result.CancelledByTag = static_cast<int64>(Stats.cancelled[FGV_REASON_TAG]);
	Result.Unmatched = static_cast<int64>(Stats.cancelled[FGV_REASON_NO_MATCH]);
	Result.NearMissesEarly = static_cast<int64>(Stats.near_misses_early);
	Result.NearMissesLate = static_cast<int64>(Stats.near_misses_late);
	return Result;
}

FForgiveWhy ToWhy(const fgv_why& Why, const char* Text)
{
	FForgiveWhy Result;
	Result.Cause = static_cast<EForgiveCause>(Why.cause);
	Result.Text = UTF8_TO_TCHAR(Text);
	Result.By = Why.cause == FGV_CAUSE_UNDONE ? 0 : ToSeconds(Why.by);
	Result.Step = static_cast<int32>(Why.step);
	return Result;
}
}
