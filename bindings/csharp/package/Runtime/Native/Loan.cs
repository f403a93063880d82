using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Goap
{
// Native memory for the arguments of one call. Taking a loan makes no garbage.
internal sealed unsafe class Loan : IDisposable
{
    [ThreadStatic]
    static Loan spare;
    readonly List<IntPtr> blocks = new List<IntPtr>();

    public static Loan Take()
    {
        Loan loan = spare ?? new Loan();
        spare = null;
        return loan;
    }

    public void Dispose()
    {
        foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
        blocks.Clear();
        spare = this;
    }

    public void* Array(int count, int size)
    {
        IntPtr block = Marshal.AllocHGlobal(Math.Max(1, checked(count * size)));
        blocks.Add(block);
        return (void*)block;
    }

    public byte* Text(string text)
    {
        if (text == null) return null;
        if (text.IndexOf('\0') >= 0)
        {
            throw new ArgumentException($"A text has a zero character: {text.Split('\0')[0]}");
        }
        int length = Encoding.UTF8.GetByteCount(text);
        var bytes = (byte*)Array(length + 1, 1);
        fixed(char* characters = text)
        {
            if (length > 0) Encoding.UTF8.GetBytes(characters, text.Length, bytes, length);
        }
        bytes[length] = 0;
        return bytes;
    }

    // An empty list is left out, which gives it its default.
    public byte* List(List<string> list) => list.Count == 0 ? null : Text(Native.Join(list));
}
}
