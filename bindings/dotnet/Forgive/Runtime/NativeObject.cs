#nullable enable
using System;

namespace Forgive
{
    /// <summary>An object in the native library. Dispose of it when you are done with it.</summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(ulong handle) => Handle = handle;

        /// <summary>Frees an object that was not disposed of, as when Unity reloads scripts.</summary>
        ~NativeObject()
        {
            // The constructor may have thrown for want of the library, and so would this call.
            if (Handle != 0)
            {
                Destroy();
            }
        }

        /// <summary>The id of the handle, for calls to the C API. This object still owns it.</summary>
        public ulong Handle { get; }

        /// <summary>Frees the object. Its other methods then throw ObjectDisposedException.</summary>
        public void Dispose()
        {
            // The library checks each handle and never issues one twice, so a stale one is safe.
            Destroy();
            GC.SuppressFinalize(this);
        }

        private protected abstract void Destroy();
    }
}
