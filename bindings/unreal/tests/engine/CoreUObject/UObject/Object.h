#pragma once

#include "UObject/ObjectMacros.h"

class FDataValidationContext;
class UObject;
class UWorld;

/** A class is only a way to make objects here. A test makes one to stand for a Blueprint. */
class COREUOBJECT_API UClass
{
public:
	UObject* DoubleNew();

	std::function<UObject*()> DoubleMake;
};

template <class T> UClass* DoubleNativeClass();

// API 5.5, newest: EDataValidationResult.
enum class EDataValidationResult
{
	Invalid,
	Valid,
	NotValidated
};

class COREUOBJECT_API UObject
{
public:
	UObject();
	UObject(const UObject&) = delete;
	virtual ~UObject();

	// Predicted: ProneMovement.cpp.
	UWorld* GetWorld() const { return DoubleOuter ? DoubleOuter->GetWorld() : DoubleWorld; }

	// ALS: AlsSkeletonUtility.cpp.
	bool Modify() { return true; }
	// Unconfirmed. Only an object that a class has made knows it.
	UClass* GetClass() const { return DoubleClass; }
#if WITH_EDITOR
	// API newest: UObject::IsDataValid. Epic's overrides on pages from 5.0 to 5.5 are const too.
	virtual EDataValidationResult IsDataValid(FDataValidationContext&) const
	{
		return EDataValidationResult::NotValidated;
	}
#endif

	virtual bool DoubleIsA(FDoubleName) const
	{
		return false;
	}
	static bool DoubleDerivesFrom(FDoubleName)
	{
		return false;
	}
	/** Oldest first. */
	static const std::vector<UObject*>& DoubleAll();
	/** Frees every object, as the end of a level does. */
	static void DoubleCollectAll();

	std::shared_ptr<bool> bDoubleAlive = std::make_shared<bool>(true);
	UClass* DoubleClass = nullptr;
	UObject* DoubleOuter = nullptr;
	UWorld* DoubleWorld = nullptr;
	FString DoubleName = TEXT("Object");
};

// ALS: AlsCharacterExample.cpp.
inline bool IsValid(const UObject* Object)
{
	return Object && *Object->bDoubleAlive;
}
template <class T> T* Cast(UObject* Object)
{
	return Object && Object->DoubleIsA(T::DoubleClassName) ? static_cast<T*>(Object) : nullptr;
}
template <class T> const T* Cast(const UObject* Object)
{
	return Cast<T>(const_cast<UObject*>(Object));
}

// Unconfirmed.
inline FString GetNameSafe(const UObject* Object)
{
	return Object ? Object->DoubleName : TEXT("None");
}

// ALS: AlsCharacterMovementComponent.h. Unconfirmed: Get.
template <class T> class TObjectPtr
{
public:
	TObjectPtr(T* InObject = nullptr) : Object(InObject) {}
	T* Get() const { return Object; }
	operator T*() const { return Object; }
	T* operator->() const { return Object; }

private:
	T* Object;
};

// API: FEnhancedInputActionEventBinding has the type. Unconfirmed: its methods.
template <class T> class TWeakObjectPtr
{
public:
	TWeakObjectPtr() = default;
	TWeakObjectPtr(T* InObject) : Object(InObject), bAlive(Object ? Object->bDoubleAlive : nullptr)
	{
	}
	bool IsValid() const { return bAlive && *bAlive; }
	T* Get() const { return IsValid() ? Object : nullptr; }
	T* operator->() const { return Get(); }
	void Reset() { *this = {}; }
	bool operator==(const TWeakObjectPtr& Other) const { return Get() == Other.Get(); }

private:
	T* Object = nullptr;
	std::shared_ptr<bool> bAlive;
};

// PB: PBPlayerCharacter.cpp.
class FObjectInitializer
{
public:
	template <class T> const FObjectInitializer& SetDefaultSubobjectClass(FName) const;
	// Predicted: SprintMovement.h.
	static FObjectInitializer Get() { return {}; }

	mutable UObject* (*DoubleMakeMovement)() = nullptr;
	mutable bool (*DoubleMovementIsA)(FDoubleName) = nullptr;
};

// GASDoc: AsyncTaskCooldownChanged.cpp.
template <class T> T* NewObject(UObject* Outer = nullptr)
{
	T* Object;
	if constexpr (std::is_constructible_v<T, const FObjectInitializer&>)
	{
		Object = new T(FObjectInitializer());
	}
	else
	{
		Object = new T();
	}
	Object->DoubleOuter = Outer;
	return Object;
}

template <class T>
const FObjectInitializer& FObjectInitializer::SetDefaultSubobjectClass(FName) const
{
	// API 5.5, newest: the class must derive from the one that the base class uses. The most
	// derived class asks first. The pages do not say what becomes of one that breaks the rule.
	if (DoubleMakeMovement && !DoubleMovementIsA(T::DoubleClassName) &&
		DoubleHolds("UnrelatedClassIsRefused"))
	{
		GDoubleLog.push_back(L"The engine refuses the movement class.");
		DoubleMakeMovement = nullptr;
	}
	if (!DoubleMakeMovement)
	{
		DoubleMakeMovement = []() -> UObject* { return NewObject<T>(); };
		DoubleMovementIsA = &T::DoubleDerivesFrom;
	}
	return *this;
}

template <class T> UClass* DoubleNativeClass()
{
	static UClass Class = {[]() -> UObject* { return NewObject<T>(); }};
	return &Class;
}
