#include "GameplayTaskOwnerInterface.h"

void IGameplayTaskOwnerInterface::DoubleOnTask() {}
