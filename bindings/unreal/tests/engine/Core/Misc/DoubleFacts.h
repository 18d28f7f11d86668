#pragma once

#include "Misc/DoubleName.h"

#include <vector>

/** Something that the engine is believed to do, and that no source confirmed. */
struct FDoubleFact
{
	FDoubleName Name;
	/** Whether the plugins go wrong without it. If not, every scenario must pass both ways. */
	bool bNeeded;
	bool bHolds = true;
	/** Whether a double has acted on it since the runner last cleared this. */
	bool bAsked = false;
};

/** Facts.cpp lists them. */
CORE_API std::vector<FDoubleFact>& DoubleFacts();

CORE_API bool DoubleHolds(FDoubleName Name);
