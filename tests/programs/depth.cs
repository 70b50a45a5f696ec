using System;
using System.Linq;
using System.Numerics;

namespace School
{
    class AnyName
    {
        static long Depth(long left)
        {
            return left == 0 ? 0 : Depth(left - 1) + 1;
        }

        static void Main()
        {
            long[] numbers = Console.ReadLine().Split().Select(long.Parse).ToArray();
#if ONLINE_JUDGE
            Console.WriteLine(new BigInteger(Depth(numbers[0])) + numbers[1]);
#endif
        }
    }
}
