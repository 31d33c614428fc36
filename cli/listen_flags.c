#include "cli/listen_flags.h"

#include "base/text.h"
#include "web/players/player_site.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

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

static char *read_public_url(const char *url, struct error *error)
{
    if (strlen(url) > LONGEST_URL_BYTES) {
        error_set(error, ERROR_USAGE, "--public-url takes at most %d bytes", LONGEST_URL_BYTES);
        return NULL;
    }
    const char *slashes = strstr(url, "://"), *host = slashes ? slashes + strlen("://") : "";
    size_t length = strcspn(host, "/?#@ \"<>\\");
    if ((text_starts_with(url, "http://") || text_starts_with(url, "https://")) && length > 0
        && (!host[length] || text_equal(host + length, "/")) && text_is_printable(url))
        return alloc_slice(url, (size_t)(host - url) + length);
    error_set(
        error, ERROR_USAGE,
        "--public-url takes an address without a path, as in http://dojo.example:8080, not '%s'",
        url);
    return NULL;
}

char *url_for_players(const struct arguments *arguments, const struct listener *listener,
                      struct error *error)
{
    const char *given = flag_text(arguments, "public-url");
    if (given)
        return read_public_url(given, error);
    return listener->everywhere ? url_of_best_interface(listener->port) : alloc_text(listener->url);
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
