using System;
using System.Runtime.InteropServices;

namespace Goap
{
// Copies the entries of a list value to and from native memory.
internal static unsafe class ListCopy
{
    public static void* Lend(Array list, Loan loan)
    {
        if (list is string[] texts)
        {
            var pointers = (byte**)loan.Array(texts.Length, sizeof(byte*));
            for (int i = 0; i < texts.Length; ++i) pointers[i] = loan.Text(texts[i]);
            return pointers;
        }
        if (list is bool[] flags)
        {
            var bytes = (bool*)loan.Array(flags.Length, 1);
            for (int i = 0; i < flags.Length; ++i) bytes[i] = flags[i];
            return bytes;
        }
        void* entries = loan.Array(list.Length, EntrySize(list));
        Transfer(list, entries, true);
        return entries;
    }

    public static Array Read(ValueKind kind, void* entries, uint count)
    {
        if (kind == ValueKind.Text)
        {
            var texts = new string[count];
            for (int i = 0; i < count; ++i) texts[i] = Native.Text(((byte**)entries)[i]);
            return texts;
        }
        if (kind == ValueKind.Flag)
        {
            var flags = new bool[count];
            for (int i = 0; i < count; ++i) flags[i] = ((byte*)entries)[i] != 0;
            return flags;
        }
        Array list = kind == ValueKind.Whole   ? new long[count]
                     : kind == ValueKind.Real  ? new double[count]
                     : kind == ValueKind.Point ? new Vec3[count]
                                               : (Array) new Entity[count];
        Transfer(list, entries, false);
        return list;
    }

    static int EntrySize(Array list) => list is Vec3[] ? sizeof(Vec3) : sizeof(long);

    static void Transfer(Array list, void* entries, bool outward)
    {
        GCHandle pin = GCHandle.Alloc(list, GCHandleType.Pinned);
        var managed = (void*)pin.AddrOfPinnedObject();
        long bytes = (long)list.Length * EntrySize(list);
        Buffer.MemoryCopy(outward ? managed : entries, outward ? entries : managed, bytes, bytes);
        pin.Free();
    }
}
}
