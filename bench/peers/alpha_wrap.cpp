// usage: alpha_wrap IN.ply OUT.ply ALPHA OFFSET.
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/IO/PLY.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/alpha_wrap_3.h>

#include <iostream>

using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;

int main(int count, char **words) try {
    std::vector<Point> points;
    std::vector<std::vector<std::size_t>> faces;
    if (count != 5 || !CGAL::IO::read_PLY(words[1], points, faces))
        return 1;
    CGAL::Surface_mesh<Point> wrap;
    CGAL::alpha_wrap_3(points, faces, std::stod(words[3]), std::stod(words[4]), wrap);
    std::ofstream out(words[2], std::ios::binary);
    CGAL::IO::set_binary_mode(out);
    return CGAL::IO::write_PLY(out, wrap) ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
