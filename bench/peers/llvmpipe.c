// Times a scene on Mesa's llvmpipe, through surfaceless EGL and OpenGL 3.3. llvmpipe.js writes the scene.
//   llvmpipe SCENE PIXELS
// Prints the mean milliseconds of a frame, then the renderer's name. PIXELS gets the last frame, bottom row first.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { POSITION, NORMAL, UV, COLOUR, MODEL };
enum { WARM_UP_FRAMES = 2, COLOUR_BYTES = 4 * sizeof(float), MATRIX_BYTES = 16 * sizeof(float) };

typedef struct {
  int32_t width, height, samples, frames, objects, instanced, anisotropy, programs, textures, parts, background[3];
} Settings;

typedef struct {
  int32_t width, height, wrap_u, wrap_v, mipmapped;
} Image;

typedef struct {
  int32_t program, texture, blended, writes_depth;
} Look;

typedef struct {
  GLuint name;
  GLint colour, model;
} Program;

typedef struct {
  Look look;
  GLuint vertex_array;
  int indices;
  const char *colours;
} Part;

typedef struct {
  uint32_t bytes;
  char *data;
} Chunk;

static void require(int condition, const char *message) {
  if (condition) return;
  fprintf(stderr, "llvmpipe: %s\n", message);
  exit(1);
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// A scene is a row of chunks, each a length and that many bytes. A zero is added, to end those that are text.
static Chunk read_chunk(FILE *scene) {
  Chunk chunk;
  require(fread(&chunk.bytes, sizeof chunk.bytes, 1, scene) == 1, "the scene ends early");
  chunk.data = calloc(chunk.bytes + 1, 1);
  require(fread(chunk.data, 1, chunk.bytes, scene) == chunk.bytes, "the scene ends early");
  return chunk;
}

static void open_context(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
  require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
          "there is no OpenGL context. On Debian: apt-get install libegl-mesa0 libgl1-mesa-dri");
}

static void attach_shader(GLuint program, GLenum kind, Chunk source) {
  GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 2, (const char *[]){"#version 330\n", source.data}, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static Program read_program(FILE *scene) {
  GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, read_chunk(scene));
  attach_shader(program, GL_FRAGMENT_SHADER, read_chunk(scene));
  glLinkProgram(program);
  GLint linked;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  require(linked, "the shaders do not compile");
  return (Program){program, glGetUniformLocation(program, "colour"), glGetUniformLocation(program, "model")};
}

static void bind_new_buffer(GLenum target, Chunk content) {
  GLuint buffer;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, content.bytes, content.data, GL_STATIC_DRAW);
}

static void enable_attribute(GLuint location, int floats, int stride, size_t offset, int per_instance) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, (void *)offset);
  glVertexAttribDivisor(location, per_instance);
}

// Leaves the matrices' buffer bound, for each frame to fill.
static void enable_instancing(Chunk colours) {
  bind_new_buffer(GL_ARRAY_BUFFER, colours);
  enable_attribute(COLOUR, 4, 0, 0, 1);
  bind_new_buffer(GL_ARRAY_BUFFER, (Chunk){0});
  for (int column = 0; column < 4; column++) {
    enable_attribute(MODEL + column, 4, MATRIX_BYTES, column * MATRIX_BYTES / 4, 1);
  }
}

static Part read_part(FILE *scene, const Settings *settings) {
  Part part = {*(Look *)read_chunk(scene).data};
  glGenVertexArrays(1, &part.vertex_array);
  glBindVertexArray(part.vertex_array);
  for (int location = POSITION; location <= UV; location++) {
    bind_new_buffer(GL_ARRAY_BUFFER, read_chunk(scene));
    enable_attribute(location, location == UV ? 2 : 3, 0, 0, 0);
  }
  Chunk indices = read_chunk(scene), colours = read_chunk(scene);
  bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER, indices);
  if (settings->instanced) enable_instancing(colours);
  part.indices = indices.bytes / sizeof(uint32_t);
  part.colours = colours.data;
  return part;
}

static GLuint read_texture(FILE *scene, const Settings *settings) {
  static const GLenum wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  const Image *image = (Image *)read_chunk(scene).data;
  GLuint texture;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  const char *texels = read_chunk(scene).data;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, image->mipmapped ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[image->wrap_u]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[image->wrap_v]);
  if (image->mipmapped) {
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, settings->anisotropy);
  }
  return texture;
}

static void attach_storage(const Settings *settings, int samples, GLenum attachment, GLenum format) {
  GLuint storage;
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, settings->width, settings->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static GLuint bind_new_framebuffer(const Settings *settings, int samples) {
  GLuint framebuffer;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_storage(settings, samples, GL_COLOR_ATTACHMENT0, GL_RGBA8);
  return framebuffer;
}

static void set_state(const Settings *settings) {
  const int32_t *background = settings->background;
  glClearColor(background[0] / 255.f, background[1] / 255.f, background[2] / 255.f, 1);
  glViewport(0, 0, settings->width, settings->height);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_CULL_FACE);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void use_look(Look look, const Program *programs, const GLuint *textures) {
  glUseProgram(programs[look.program].name);
  if (look.texture >= 0) glBindTexture(GL_TEXTURE_2D, textures[look.texture]);
  (look.blended ? glEnable : glDisable)(GL_BLEND);
  glDepthMask(look.writes_depth);
}

static void draw(const Settings *settings, const Part *part, Program program, const char *matrices) {
  glBindVertexArray(part->vertex_array);
  if (settings->instanced) {
    glBufferData(GL_ARRAY_BUFFER, settings->objects * MATRIX_BYTES, matrices, GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, part->indices, GL_UNSIGNED_INT, NULL, settings->objects);
    return;
  }
  for (int i = 0; i < settings->objects; i++) {
    glUniform4fv(program.colour, 1, (const float *)(part->colours + i * COLOUR_BYTES));
    glUniformMatrix4fv(program.model, 1, GL_FALSE, (const float *)(matrices + i * MATRIX_BYTES));
    glDrawElements(GL_TRIANGLES, part->indices, GL_UNSIGNED_INT, NULL);
  }
}

int main(int argc, char **argv) {
  require(argc == 3, "usage: llvmpipe SCENE PIXELS");
  FILE *scene = fopen(argv[1], "rb");
  require(scene != NULL, "the scene cannot be opened");
  open_context();

  const Settings *settings = (Settings *)read_chunk(scene).data;
  int width = settings->width, height = settings->height;
  Program *programs = calloc(settings->programs, sizeof *programs);
  GLuint *textures = calloc(settings->textures, sizeof *textures);
  Part *parts = calloc(settings->parts, sizeof *parts);
  for (int i = 0; i < settings->programs; i++) programs[i] = read_program(scene);
  for (int i = 0; i < settings->textures; i++) textures[i] = read_texture(scene, settings);
  for (int i = 0; i < settings->parts; i++) parts[i] = read_part(scene, settings);
  Chunk matrices = read_chunk(scene);
  set_state(settings);

  GLuint drawn = bind_new_framebuffer(settings, settings->samples);
  attach_storage(settings, settings->samples, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  GLuint resolved = settings->samples ? bind_new_framebuffer(settings, 0) : drawn;
  void *pixels = malloc(4 * width * height);

  double start = 0;
  for (int frame = 1 - WARM_UP_FRAMES; frame <= settings->frames; frame++) {
    if (frame == 1) start = milliseconds();
    glBindFramebuffer(GL_FRAMEBUFFER, drawn);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    size_t pose = frame < 0 ? 0 : frame;
    for (const Part *part = parts; part < parts + settings->parts; part++) {
      use_look(part->look, programs, textures);
      draw(settings, part, programs[part->look.program], matrices.data + pose * settings->objects * MATRIX_BYTES);
    }
    if (resolved != drawn) {
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
      glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    }
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  }
  double time = (milliseconds() - start) / settings->frames;
  require(glGetError() == GL_NO_ERROR, "OpenGL reports an error");

  FILE *output = fopen(argv[2], "wb");
  require(output && fwrite(pixels, 4 * width, height, output) == (size_t)height && !fclose(output),
          "the pixels cannot be written");
  printf("%f\n%s, %s\n", time, glGetString(GL_RENDERER), glGetString(GL_VERSION));
}
