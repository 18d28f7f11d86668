#pragma once

#include "HAL/Platform.h"

// GASDoc: README.md has a game depend on this module. Unconfirmed: that an ability inherits a
// virtual function from it, which each subclass then imports.
class GAMEPLAYTASKS_API IGameplayTaskOwnerInterface
{
public:
	virtual ~IGameplayTaskOwnerInterface() = default;
	virtual void DoubleOnTask();
};
