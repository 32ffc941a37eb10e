"""Builds and runs programs outside the checkout, against each form in which Shale is delivered."""

import glob
import os
import shlex
import shutil
import subprocess
import tarfile
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SHALE_BUILD"])
JOBS = str(os.cpu_count())


def run(*command, **settings):
    settings = {"input": "", **settings}
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **settings)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


class PackageTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.source = shutil.copytree(ROOT / "Test/package/consumer", self.folder / "source")
        self.build = self.folder / "build"

    def install(self):
        """Installs and then moves the prefix, so that nothing may depend on where it was."""
        run("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / "prefix")

    def configure(self, *options, source=None):
        run("cmake", "-S", source or self.source, "-B", self.build, *options)

    def consume(self, *options):
        self.configure(*options)
        run("cmake", "--build", self.build, "--parallel", JOBS)
        run(self.build / "c_consumer")
        run(self.build / "cpp_consumer")
        if "-DONLY_GLSLANG=ON" not in options:
            run(self.build / "native_consumer", self.source / "tint.frag")

    def consume_shaderc(self, prefix, module, library_folder=None):
        """Builds both consumers by a pkg-config module, and runs them with the libraries of a folder."""
        modules = next(prefix.rglob(f"pkgconfig/{module}.pc")).parent
        environment = {**os.environ, "PKG_CONFIG_PATH": str(modules)}
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", module, env=environment))
        for compiler, source in ((["cc"], "shaderc_consumer.c"), (["c++", "-std=c++11"], "ShadercConsumer.cpp")):
            program = self.folder / "program"
            run(*compiler, "-Wall", "-Werror", self.source / source, "-o", program, "-pthread", *flags,
                f"-Wl,-rpath-link,{modules.parent}")
            run(program, env={**os.environ, "LD_LIBRARY_PATH": str(library_folder or modules.parent)})


class Installed(PackageTest):
    def test_cmake_packages_and_shader_dependencies(self):
        self.consume(f"-DCMAKE_PREFIX_PATH={self.install()}", "-DGLSLANG_VERSION=14")
        module = self.build / "shaders/tint.frag.spv"
        before = module.read_bytes()
        header = self.source / "tint.glsl"
        header.write_text("const vec4 Tint = vec4(0.125);\n")
        os.utime(header, (time.time() + 2,) * 2)
        run("cmake", "--build", self.build, "--target", "shaders")
        self.assertNotEqual(module.read_bytes(), before)

    def test_versions_and_find_vulkan(self):
        (self.source / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.25)
            project(Probe C)
            foreach(version 10 11 13...15 13...17 16...<16.6 16.6 17)
                find_package(glslang ${version} CONFIG QUIET PATHS "${CMAKE_PREFIX_PATH}" NO_DEFAULT_PATH)
                file(APPEND "${CMAKE_BINARY_DIR}/found" "${glslang_FOUND} ")
            endforeach()
            foreach(component SPIRV nonsense)
                find_package(glslang CONFIG QUIET COMPONENTS ${component} PATHS "${CMAKE_PREFIX_PATH}" NO_DEFAULT_PATH)
                file(APPEND "${CMAKE_BINARY_DIR}/found" "${glslang_FOUND} ")
            endforeach()
            find_package(Vulkan REQUIRED COMPONENTS glslang glslc glslangValidator shaderc_combined)
        """)
        self.configure(f"-DCMAKE_PREFIX_PATH={self.install()}")
        self.assertEqual((self.build / "found").read_text().split(), ["0", "1", "0", "1", "0", "1", "0", "1", "0"])

    def test_a_project_without_languages_compiles_shaders(self):
        (self.source / "CMakeLists.txt").write_text("""
            cmake_minimum_required(VERSION 3.25)
            project(Shaders NONE)
            find_package(Shale REQUIRED)
            shale_add_shaders(all_shaders SOURCES tint.frag DEFINES STRENGTH=0.5 OUTPUT_DIRECTORY shaders)
        """)
        prefix = self.install()
        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", self.build)
        self.assertTrue((self.build / "shaders/tint.frag.spv").exists())
        self.assertTrue(list(prefix.rglob("NOTICE")))

    def test_a_bundled_copy_has_glslangs_header_paths(self):
        headers = ["glslang/Public/ShaderLang.h", "glslang/Public/ResourceLimits.h", "glslang/Include/Types.h",
                   "glslang/Include/glslang_c_interface.h", "glslang/build_info.h", "SPIRV/GlslangToSpv.h"]
        text = "".join(f'#include "{header}"\n' for header in headers) + "glslang::SpvOptions options;"
        run("c++", "-std=c++11", "-fsyntax-only", f"-I{ROOT}", "-xc++", "-", input=text)

    def test_pkg_config_with_old_link_lines_and_the_manuals_example(self):
        prefix = self.install()
        libraries = next(prefix.rglob("pkgconfig")).parent
        environment = {**os.environ, "PKG_CONFIG_PATH": str(libraries / "pkgconfig"), "LD_LIBRARY_PATH": str(libraries)}
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "glslang", env=environment))
        old = "glslang SPIRV MachineIndependent GenericCodeGen OSDependent OGLCompiler glslang-default-resource-limits"
        program = self.folder / "program"
        run("cc", self.source / "consumer.c", "-o", program, *(f"-l{name}" for name in old.split()), *flags)
        run(program, env=environment)

        example = self.folder / "example.cpp"
        example.write_text((ROOT / "docs/library.md").read_text().split("```cpp")[1].split("```")[0])
        run("c++", "-std=c++17", "-Wall", "-Werror", example, "-o", program, *flags)
        self.assertEqual(run(program, env=environment), "light is at binding 2\n")

    def test_spirv_tools_is_private(self):
        library = next(self.install().rglob("libglslang.[as]*"))
        listing = run("nm", "--defined-only", "--extern-only", *(["-D"] if library.suffix != ".a" else []), library)
        self.assertEqual([line for line in listing.splitlines() if line.endswith(" spvContextCreate")], [])
        self.assertIn("glslang_shader_parse", listing)


class Archives(PackageTest):
    def test_tar_and_deb(self):
        generators = "TGZ;DEB" if shutil.which("dpkg-deb") else "TGZ"
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generators, "-B", self.folder)
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as archive:
            archive.extractall(self.folder / "unpacked")
        self.consume(f"-DCMAKE_PREFIX_PATH={next((self.folder / 'unpacked').iterdir())}")
        if "DEB" in generators:
            contents = run("dpkg-deb", "--contents", next(self.folder.glob("*.deb")))
            self.assertIn("./usr/bin/glslc", contents)
            self.assertEqual("./usr/bin/shale-lsp" in contents, (BUILD / "bin/shale-lsp").exists())
            self.assertIn("./usr/share/man/man1/glslangValidator.1", contents)


class Fetched(PackageTest):
    def test_fetch_content_as_a_shared_library(self):
        repository = self.folder / "shale"
        for name in run("git", "-C", ROOT, "ls-files", "-co", "--exclude-standard", ":!Test").splitlines():
            if (ROOT / name).is_file():
                (repository / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, repository / name)
        identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
        for command in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Snapshot"]):
            run("git", "-C", repository, *command)
        self.consume(f"-DSHALE_REPOSITORY={repository.as_uri()}", "-DBUILD_SHARED_LIBS=ON")
        exported = run("nm", "-DC", "--defined-only", next(self.build.rglob("libglslang.so")))
        self.assertNotIn("shale::core", exported)
        self.assertNotIn("spvtools", exported)


class RealGlslang(PackageTest):
    @unittest.skipUnless(os.environ.get("GLSLANG_PREFIX"), "GLSLANG_PREFIX does not name an installed glslang")
    def test_the_same_programs(self):
        self.consume(f"-DCMAKE_PREFIX_PATH={os.environ['GLSLANG_PREFIX']}", "-DONLY_GLSLANG=ON")


class Shaderc(PackageTest):
    def test_the_shared_and_the_combined_library(self):
        prefix = self.install()
        for module in ("shaderc", "shaderc_combined"):
            self.consume_shaderc(prefix, module)
        for name in ("libshaderc.so.1", "libshaderc_shared.so.1"):
            library = next(prefix.rglob(name))
            self.assertIn(f"[{name}]", run("readelf", "-d", library))
            symbols = run("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
            self.assertEqual((len(symbols), [each for each in symbols if not each.startswith("shaderc_")]), (45, []))


class RealShaderc(PackageTest):
    @unittest.skipUnless(os.environ.get("SHADERC_PREFIX"), "SHADERC_PREFIX does not name an installed shaderc")
    def test_its_programs_run_with_either_library(self):
        real = Path(os.environ["SHADERC_PREFIX"])
        self.consume_shaderc(real, "shaderc")
        self.consume_shaderc(real, "shaderc", next(self.install().rglob("libshaderc.so.1")).parent)


class Example(PackageTest):
    def test_render_on_lavapipe(self):
        drivers = glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
        if not drivers:
            self.skipTest("Mesa's lavapipe is not installed")
        self.configure(f"-DCMAKE_PREFIX_PATH={self.install()}", source=ROOT / "Examples/Render")
        run("cmake", "--build", self.build)
        picture = self.folder / "disc.ppm"
        run(self.build / "render", ROOT / "Examples/Shaders/disc.comp", picture,
            env={**os.environ, "VK_ICD_FILENAMES": os.pathsep.join(drivers)})
        pixels = picture.read_bytes().removeprefix(b"P6\n256 256\n255\n")
        self.assertEqual(len(pixels), 256 * 256 * 3)
        for x, y, colour in [(0, 0, (0, 0, 0)), (255, 0, (255, 0, 0)), (20, 240, (20, 240, 0)),
                             (128, 128, (255, 255, 255)), (128, 70, (255, 255, 255)), (128, 60, (128, 60, 0))]:
            self.assertEqual(tuple(pixels[3 * (256 * y + x):][:3]), colour)
