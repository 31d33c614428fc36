#include "cli/listen_flags.h"

#include "base/text.h"
#include "web/players/player_site.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

/* These mean the same in a link, in a cookie and between a shell's quotes. */
#define PATH_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/"

enum { LONGEST_URL_BYTES = 300 };

/* Prefixes of interfaces that lead to containers and virtual machines, not to the network. */
static const char *const virtual_interfaces[] = {"docker", "br-", "veth", "virbr", "vmnet", "cni"};

static int interface_rank(const struct ifaddrs *interface)
{
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET
        || (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
        return 0;
    for (size_t i = 0; i < COUNT(virtual_interfaces); i++)
        if (text_starts_with(interface->ifa_name, virtual_interfaces[i]))
            return 1;
    return interface->ifa_flags & IFF_POINTOPOINT ? 2 : 3;
}

static char *url_of_best_interface(int port)
{
    char host[INET_ADDRSTRLEN] = "127.0.0.1";
    struct ifaddrs *all = NULL;
    int best = 0;
    for (const struct ifaddrs *one = getifaddrs(&all) == 0 ? all : NULL; one; one = one->ifa_next)
        if (interface_rank(one) > best) {
            best = interface_rank(one);
            inet_ntop(AF_INET, &((struct sockaddr_in *)one->ifa_addr)->sin_addr, host, sizeof host);
        }
    freeifaddrs(all);
    return alloc_format("http://%s:%d", host, port);
}

static bool check_path(const char *path, struct error *error)
{
    bool is_plain =
        !path[strspn(path, PATH_CHARACTERS)] && !strstr(path, "//") && !strstr(path, "/.");
    return is_plain
           || fail_usage(error,
                         "the folders in --public-url take letters, digits and - . _ ~, and begin"
                         " with no dot, as in /cup/2027/, not '%s'",
                         path);
}

static bool check_public_url(const char *url, struct error *error)
{
    if (strlen(url) > LONGEST_URL_BYTES)
        return fail_usage(error, "--public-url takes at most %d bytes", LONGEST_URL_BYTES);
    bool is_http = text_starts_with(url, "http://") || text_starts_with(url, "https://");
    const char *host = is_http ? strstr(url, "://") + strlen("://") : "";
    size_t length = strcspn(host, "/?#@ \"'<>\\");
    if (length > 0 && host + length == url_path(url) && text_is_printable(url))
        return check_path(url_path(url), error);
    return fail_usage(error, "--public-url takes an address such as https://dojo.example, not '%s'",
                      url);
}

char *url_for_players(const struct arguments *arguments, const struct listener *listener,
                      struct error *error)
{
    const char *given = flag_text(arguments, "public-url");
    if (!given)
        return listener->everywhere ? url_of_best_interface(listener->port)
                                    : alloc_text(listener->url);
    return check_public_url(given, error)
               ? alloc_slice(given, strlen(given) - text_ends_with(given, "/"))
               : NULL;
}

void print_host_links(const char *name, const char *url, const char *host_key)
{
    printf("Hosting %s\n"
           "  Results    %s/\n"
           "  Players    %s" JOIN_PATH "\n"
           "  Projector  %s" PROJECTOR_PATH "\n"
           "  Host       %s" HOST_PATH "?key=%s  (keep it secret)\n",
           name, url, url, url, url, host_key);
    fflush(stdout);
}

void print_listening(const struct listener *listener, bool is_url_given)
{
    if (is_url_given)
        fprintf(stderr, "Listening on %s\n", listener->url);
    else if (listener->loopback)
        fprintf(stderr,
                "Only this machine can join; --listen 0.0.0.0:%d opens it to the network.\n",
                listener->port);
}
