#pragma once

#include "Containers/Containers.h"

#include <functional>

/** Calls methods on the objects that are still alive. */
template <class... Parameters> class TDoubleMulticast
{
public:
	void Broadcast(Parameters... Arguments) const
	{
		for (const FListener& Listener : TArray<FListener>(Listeners))
		{
			if (*Listener.bAlive)
			{
				Listener.Call(Arguments...);
			}
		}
	}

	// GASDoc: AsyncTaskCooldownChanged.cpp.
	void RemoveAll(const void* Object)
	{
		Listeners.RemoveAll([=](const FListener& Listener) { return Listener.Object == Object; });
	}

	int32 DoubleCount() const { return Listeners.Num(); }

	/** Listens as a Blueprint would, without an object of a reflected class. */
	void DoubleListen(std::function<void(Parameters...)> Call)
	{
		Listeners.Add({nullptr, "", std::make_shared<bool>(true), Call});
	}

protected:
	struct FListener
	{
		const void* Object;
		std::string Name;
		std::shared_ptr<bool> bAlive;
		std::function<void(Parameters...)> Call;
	};

	template <class T, class Base>
	void Add(T* Object, void (Base::*Method)(Parameters...), const std::string& Name)
	{
		Listeners.Add({Object, Name, Object->bDoubleAlive,
			[=](Parameters... Arguments) { (Object->*Method)(Arguments...); }});
	}

	TArray<FListener> Listeners;
};

// Unconfirmed.
struct FDelegateHandle
{
	const void* DoubleId = nullptr;
};

// GASDoc: AsyncTaskCooldownChanged.cpp has AddUObject. Unconfirmed: the rest.
template <class... Parameters> struct TDoubleNativeDelegate : TDoubleMulticast<Parameters...>
{
	FDelegateHandle AddStatic(void (*Call)(Parameters...))
	{
		const auto bAlive = std::make_shared<bool>(true);
		this->Listeners.Add({bAlive.get(), "", bAlive, Call});
		return {bAlive.get()};
	}
	void Remove(FDelegateHandle Handle) { this->RemoveAll(Handle.DoubleId); }
	template <class T, class Base> void AddUObject(T* Object, void (Base::*Method)(Parameters...))
	{
		this->Add(Object, Method, "");
	}
};

// GASShooter: GSInteractable.cpp.
using FSimpleMulticastDelegate = TDoubleNativeDelegate<>;

template <class... Parameters> struct TDoubleDynamicDelegate : TDoubleMulticast<Parameters...>
{
	template <class T> void DoubleAdd(T* Object, void (T::*Method)(Parameters...), std::string Name)
	{
		Name.erase(0, Name.rfind(':') + 1);
		DoubleCheck(T::DoubleHasFunction(Name), "a dynamic delegate calls a UFUNCTION");
		this->Listeners.RemoveAll(
			[&](const auto& Other) { return Other.Object == Object && Other.Name == Name; });
		this->Add(Object, Method, Name);
	}
};

// Guide: Dynamic Delegates. It says that Execute on an unbound one can corrupt memory.
template <class Result, class Parameter> struct TDoubleFunctionDelegate
{
	bool IsBound() const { return DoubleCall != nullptr; }
	Result Execute(Parameter Argument) const { return DoubleCall(Argument); }

	std::function<Result(Parameter)> DoubleCall;
};

// Sentry: SentrySubsystem.h has the order of a macro's arguments. Unconfirmed: the rest.
#define DECLARE_DYNAMIC_DELEGATE_RetVal_OneParam(Result, Name, Type, Parameter) \
	using Name = TDoubleFunctionDelegate<Result, Type>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, Type, Parameter, Second, Other) \
	using Name = TDoubleDynamicDelegate<Type, Second>
#define AddUniqueDynamic(Object, Method) DoubleAdd(Object, Method, #Method)
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, Type, Parameter) \
	using Name = TDoubleDynamicDelegate<Type>
