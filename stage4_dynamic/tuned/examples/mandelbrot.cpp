// Draws the Mandelbrot set with parallel_for, a row for each index, and writes it to a file. Rows
// through the middle of the set take far longer than those at the top and the bottom.

#include <complex>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <vector>

#include <workerpool/parallel.hpp>
#include <workerpool/pool.hpp>

constexpr std::size_t width = 480;
constexpr std::size_t height = 400;
constexpr int white = 63;

using Image = std::vector<char>;  // A shade of grey for each pixel, row after row.

// The longer z stays near 0, the darker the pixel. The set itself is black.
char shade_at(std::complex<double> c) {
  int shade = white;
  for (std::complex<double> z = c; shade > 0 && std::norm(z) <= 4; z = z * z + c) --shade;
  return static_cast<char>(shade);
}

void draw_row(Image& image, std::size_t y) {
  constexpr double pixel = 3.0 / width;
  for (std::size_t x = 0; x < width; ++x) {
    image[y * width + x] =
        shade_at({static_cast<double>(x) * pixel - 2.25, static_cast<double>(y) * pixel - 1.25});
  }
}

// In the PGM format: a line of text, and then a byte for each pixel.
bool save(const Image& image, const char* path) {
  std::ofstream file(path, std::ios::binary);
  file << "P5 " << width << ' ' << height << ' ' << white << '\n';
  file.write(image.data(), std::ssize(image));
  file.close();
  return file.good();
}

int main(int argc, char** argv) {
  const char* path = argc > 1 ? argv[1] : "mandelbrot.pgm";

  Image serial(width * height);
  for (std::size_t y = 0; y < height; ++y) draw_row(serial, y);

  workerpool::Pool pool;
  Image image(width * height);
  workerpool::parallel_for(pool, std::size_t{0}, height,
                           [&](std::size_t y) { draw_row(image, y); });

  if (!save(image, path)) {
    std::cerr << "cannot write " << path << '\n';
    return 1;
  }
  const bool same = image == serial;
  std::cout << "wrote " << path << ", " << width << " by " << height << " pixels\n"
            << (same ? "equal to" : "different from") << " the image that one thread draws\n";
  return same ? 0 : 1;
}
