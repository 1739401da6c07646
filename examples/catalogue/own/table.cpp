// Right: marks each sum that one pile can have, and takes the nearest to half of the total.
#include <iostream>
#include <vector>

int main() {
    int count, total = 0;
    std::cin >> count;
    std::vector<bool> possible = {true};
    for (int number; count-- && std::cin >> number;) {
        total += number;
        possible.resize(total + 1);
        for (int sum = total; sum >= number; sum--) possible[sum] = possible[sum] || possible[sum - number];
    }
    int half = total / 2;
    while (!possible[half]) half--;
    std::cout << total - 2 * half << '\n';
}
